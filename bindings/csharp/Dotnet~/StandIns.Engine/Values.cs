using System.Linq;

namespace UnityEngine
{
    public struct Bounds
    {
        public Vector3 center { get; set; }
        public Vector3 size { get; set; }
        public Vector3 min => center - size / 2;

        internal static Bounds Around(Vector3[] points)
        {
            var (low, high) = (points.Aggregate(Vector3.Min), points.Aggregate(Vector3.Max));
            return new Bounds { center = (low + high) / 2, size = high - low };
        }
    }

    /// <summary>The maxima are exclusive.</summary>
    public struct BoundsInt
    {
        public BoundsInt(int xMin, int yMin, int zMin, int sizeX, int sizeY, int sizeZ) =>
            (position, size) = (new Vector3Int(xMin, yMin, zMin), new Vector3Int(sizeX, sizeY, sizeZ));

        public Vector3Int position { get; set; }
        public Vector3Int size { get; set; }
        public int xMin => position.x;
        public int yMin => position.y;
        public int xMax => xMin + size.x;
        public int yMax => yMin + size.y;
    }

    public struct RectInt
    {
        public RectInt(int xMin, int yMin, int width, int height) => (this.xMin, this.yMin, this.width, this.height) = (xMin, yMin, width, height);
        public int xMin { get; }
        public int yMin { get; }
        public int width { get; }
        public int height { get; }
        public bool Contains(Vector2Int position) => position.x >= xMin && position.y >= yMin && position.x < xMin + width && position.y < yMin + height;
    }

    public struct LayerMask
    {
        public int value { get; set; }
        public static implicit operator LayerMask(int intVal) => new LayerMask { value = intVal };
    }

    public struct Color
    {
        public float r, g, b, a;
        public Color(float r, float g, float b) => (this.r, this.g, this.b, a) = (r, g, b, 1);
        public static Color red => new Color(1, 0, 0);
        public static Color green => new Color(0, 1, 0);
        public static Color yellow => new Color(1, 0.92f, 0.016f);
        public static Color gray => new Color(0.5f, 0.5f, 0.5f);

        public static Color HSVToRGB(float H, float S, float V)
        {
            float Channel(int sector) => V * (1 - S * Mathf.Clamp(2 - Mathf.Abs((sector + 6 * H) % 6 - 2), 0, 1));
            return new Color(Channel(5), Channel(3), Channel(1));
        }
    }
}
