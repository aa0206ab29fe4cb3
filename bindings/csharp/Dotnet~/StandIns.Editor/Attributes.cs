using System;

namespace UnityEditor
{
    [Flags]
    public enum GizmoType { Pickable = 1, Selected = 4, Active = 8, InSelectionHierarchy = 16, NonSelected = 32 }

    [AttributeUsage(AttributeTargets.Class)] public sealed class CanEditMultipleObjects : Attribute { }
    [AttributeUsage(AttributeTargets.Method)] public sealed class InitializeOnLoadMethodAttribute : Attribute { }
    [AttributeUsage(AttributeTargets.Method)] public sealed class DrawGizmo : Attribute { public DrawGizmo(GizmoType gizmo) { } }

    [AttributeUsage(AttributeTargets.Class)]
    public sealed class CustomEditor : Attribute
    {
        internal readonly Type Inspected;
        public CustomEditor(Type inspectedType) => Inspected = inspectedType;
    }

    [AttributeUsage(AttributeTargets.Method)]
    public sealed class MenuItem : Attribute
    {
        internal readonly string Path;
        public MenuItem(string itemName, bool isValidateFunction, int priority) => Path = itemName;
    }
}
