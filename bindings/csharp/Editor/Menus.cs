using UnityEditor;
using UnityEngine;

namespace Wayfare.Editor
{
    /// <summary>The items of the GameObject menu.</summary>
    internal static class Menus
    {
        /// <summary>Items with this priority also appear in the menu of the Hierarchy window.</summary>
        private const int Priority = 10;

        [MenuItem("GameObject/Wayfare/Surface", false, Priority)]
        private static void CreateSurface(MenuCommand command) => Create<WayfareSurface>("Wayfare Surface", command);

        [MenuItem("GameObject/Wayfare/Obstacle", false, Priority)]
        private static void CreateObstacle(MenuCommand command) => Create<WayfareObstacle>("Wayfare Obstacle", command);

        [MenuItem("GameObject/Wayfare/Link", false, Priority)]
        private static void CreateLink(MenuCommand command) => Create<WayfareLink>("Wayfare Link", command);

        private static void Create<T>(string name, MenuCommand command) where T : Component
        {
            // The factory puts the object in the open stage, and records the undo.
            var made = ObjectFactory.CreateGameObject(name, typeof(T));
            if (command.context is GameObject parent) GameObjectUtility.SetParentAndAlign(made, parent);
            Selection.activeGameObject = made;
        }
    }
}
