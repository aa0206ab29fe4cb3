using UnityEngine;

namespace Wayfare.Samples
{
    /// <summary>Add this to an empty object in a new scene, and press Play. Walkers cross a yard by a gate that opens and shuts, or climb its wall.</summary>
    public sealed class Courtyard : MonoBehaviour
    {
        [Range(1, 12)]
        public int walkers = 6;

        [Min(1), Tooltip("How long the gate stays open, and how long it stays shut.")]
        public float gateSeconds = 8;

        private Transform gate;

        /// <summary>How many times a walker has crossed the yard.</summary>
        public int Crossings { get; private set; }

        private void Start()
        {
            Place(PrimitiveType.Cube, "Floor", new Vector3(0, -0.5f, 0), new Vector3(24, 1, 20));
            foreach (var side in new[] { -1, 1 })
            {
                var wall = Place(PrimitiveType.Cube, "Wall", new Vector3(0, 1, 6 * side), new Vector3(0.6f, 2, 8));
                wall.AddComponent<WayfareModifier>().role = BakeRole.NotWalkable;
            }

            // A level that is made in the Editor has the Bake button for this.
            var surface = gameObject.AddComponent<WayfareSurface>();
            surface.collectObjects = BakeScope.Children;
            surface.BuildNavMesh();

            gate = Place(PrimitiveType.Cube, "Gate", Vector3.up, new Vector3(0.4f, 2, 4)).AddComponent<WayfareObstacle>().transform;
            var ladder = Place(PrimitiveType.Cube, "Ladder", new Vector3(0, 0, 8), new Vector3(1, 0.1f, 1)).AddComponent<WayfareLink>();
            ladder.cost = 6;

            for (var index = 0; index < walkers; index++) AddWalker(new Vector3(index % 2 == 0 ? -9 : 9, 1, 1.4f * (index - walkers / 2)));
            if (Camera.main != null) Camera.main.transform.SetPositionAndRotation(transform.TransformPoint(new Vector3(0, 18, -14)), Quaternion.Euler(55, 0, 0));
        }

        private void Update()
        {
            var isOpen = Time.time % (2 * gateSeconds) < gateSeconds;
            gate.localPosition = Vector3.MoveTowards(gate.localPosition, new Vector3(0, isOpen ? -1.5f : 1, 0), 4 * Time.deltaTime);
        }

        private void AddWalker(Vector3 home)
        {
            var agent = Place(PrimitiveType.Capsule, "Walker", home, Vector3.one).AddComponent<WayfareAgent>();
            agent.baseOffset = 1;
            var goal = home;
            void TurnBack()
            {
                goal.x = -goal.x;
                agent.SetDestination(transform.TransformPoint(goal));
            }
            agent.onArrived.AddListener(() => Crossings++);
            agent.onArrived.AddListener(TurnBack);
            TurnBack();
        }

        private GameObject Place(PrimitiveType type, string label, Vector3 position, Vector3 scale)
        {
            var made = GameObject.CreatePrimitive(type);
            made.name = label;
            made.transform.SetParent(transform, false);
            (made.transform.localPosition, made.transform.localScale) = (position, scale);
            return made;
        }
    }
}
