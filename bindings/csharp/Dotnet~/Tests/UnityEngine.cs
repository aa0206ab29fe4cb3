// Stand-ins for what the Tilemap sample uses of Unity, so that it is at least compiled.
#pragma warning disable CA1822, CS0660, CS0661

namespace UnityEngine
{
    public class MonoBehaviour { public Transform transform => null; }

    public class Transform { public Vector3 position { get; set; } }

    public static class Time { public static float deltaTime => 0; }

    public struct BoundsInt
    {
        public Vector3Int size => default;
        public int xMin => 0;
        public int yMax => 0;
    }

    public struct Vector3Int
    {
        public Vector3Int(int x, int y, int z) { }
        public int x => 0;
        public int y => 0;
    }

    public struct Vector3
    {
        public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta) => target;
        public static bool operator ==(Vector3 a, Vector3 b) => true;
        public static bool operator !=(Vector3 a, Vector3 b) => false;
    }
}

namespace UnityEngine.Tilemaps
{
    public class TileBase { }

    public class Tilemap
    {
        public BoundsInt cellBounds => default;
        public bool HasTile(Vector3Int position) => false;
        public void SetTile(Vector3Int position, TileBase tile) { }
        public Vector3Int WorldToCell(Vector3 worldPosition) => default;
        public Vector3 GetCellCenterWorld(Vector3Int position) => default;
    }
}
