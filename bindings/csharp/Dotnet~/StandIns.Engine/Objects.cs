using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using StandIns;
using UnityEngine.SceneManagement;

namespace UnityEngine
{
    public enum FindObjectsSortMode { None, InstanceID }

    /// <summary>One that is destroyed equals null, and throws if its native side is used.</summary>
    public class Object
    {
        internal bool IsDestroyed;
        private string label = "";

        public virtual string name { get => Alive(label); set => label = Alive(value); }

        public static bool operator ==(Object x, Object y) => x is null ? y is null || y.IsDestroyed : y is null ? x.IsDestroyed : ReferenceEquals(x, y);
        public static bool operator !=(Object x, Object y) => !(x == y);
        public override bool Equals(object other) => (other is null || other is Object) && this == other as Object;
        public override int GetHashCode() => base.GetHashCode();

        /// <summary>Scripts get OnDisable at once. All else lasts until the end of the frame.</summary>
        public static void Destroy(Object obj)
        {
            var parts = obj is GameObject root ? root.Family().SelectMany(each => each.Parts) : (IEnumerable<Object>)new[] { obj };
            foreach (var script in parts.OfType<MonoBehaviour>().ToArray()) script.Life.SetEnabled(false);
            Engine.Doomed.Add(obj);
        }

        public static void DestroyImmediate(Object obj) => Engine.Destroy(obj);

        // Their order is not defined, so it is not the order of creation here.
        public static T[] FindObjectsOfType<T>() where T : Object => Engine.Components.Where(each => each.gameObject.activeInHierarchy).OfType<T>().Reverse().ToArray();
        public static T[] FindObjectsByType<T>(FindObjectsSortMode sortMode) where T : Object => FindObjectsOfType<T>();

        internal T Alive<T>(T value) => IsDestroyed ? throw new MissingReferenceException() : value;
    }

    public sealed class MissingReferenceException : SystemException { }

    public class ScriptableObject : Object
    {
        public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>();
    }

    public static class Resources
    {
        public static T[] FindObjectsOfTypeAll<T>() where T : Object => Engine.Components.OfType<T>().ToArray();
    }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> Parts = new List<Component>();

        public GameObject(string name) => (this.name, scene, transform) = (name, Engine.Scene, AddComponent<Transform>());

        public Transform transform { get; }
        public Scene scene { get; }
        public int layer { get; set; }
        public bool activeSelf { get; private set; } = true;
        public bool activeInHierarchy => activeSelf && (transform?.parent is null || transform.parent.gameObject.activeInHierarchy);

        public static GameObject CreatePrimitive(PrimitiveType type) => Primitives.Create(type);

        public void SetActive(bool value)
        {
            activeSelf = value;
            foreach (var script in Family().SelectMany(each => each.Parts).OfType<MonoBehaviour>().ToArray()) script.Life.Refresh();
        }

        public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));

        public Component AddComponent(Type componentType)
        {
            var made = (Component)Activator.CreateInstance(componentType, true);
            made.Owner = this;
            Parts.Add(made);
            Engine.Add(made);
            return made;
        }

        public T GetComponent<T>() => Alive(Parts).OfType<T>().FirstOrDefault();

        internal IEnumerable<GameObject> Family() => transform.Children.SelectMany(child => child.gameObject.Family()).Prepend(this);
    }

    public class Component : Object
    {
        internal GameObject Owner;

        public GameObject gameObject => Alive(Owner);
        public Transform transform => gameObject.transform;
        public override string name { get => gameObject.name; set => gameObject.name = value; }

        public T GetComponent<T>() => gameObject.GetComponent<T>();
        public bool TryGetComponent<T>(out T component) => (component = GetComponent<T>()) != null;
        public T GetComponentInChildren<T>() => GetComponentsInChildren<T>().FirstOrDefault();
        public T[] GetComponentsInChildren<T>() => gameObject.Family().Where(each => each.activeInHierarchy).SelectMany(each => each.Parts).OfType<T>().ToArray();

        public T GetComponentInParent<T>() =>
            gameObject.activeInHierarchy && TryGetComponent<T>(out var own) ? own : transform.parent is null ? default : transform.parent.GetComponentInParent<T>();
    }

    public class Behaviour : Component
    {
        private bool isEnabled = true;

        public bool enabled
        {
            get => Alive(isEnabled);
            set
            {
                isEnabled = Alive(value);
                (this as MonoBehaviour)?.Life.Refresh();
            }
        }
    }

    public class MonoBehaviour : Behaviour
    {
        internal Lifecycle Life;

        public Coroutine StartCoroutine(IEnumerator routine) => Life.Begin(routine);
    }

    public sealed class Coroutine { }

    public sealed class Camera : Behaviour
    {
        public static Camera main => FindObjectsOfType<Camera>().FirstOrDefault();
    }

    public sealed class Transform : Component
    {
        internal readonly List<Transform> Children = new List<Transform>();

        public Transform parent { get; private set; }
        public Vector3 localPosition { get; set; }
        public Quaternion localRotation { get; set; } = Quaternion.identity;
        public Vector3 localScale { get; set; } = Vector3.one;
        public Vector3 lossyScale => parent is null ? localScale : Vector3.Scale(parent.lossyScale, localScale);
        public Vector3 up => rotation * Vector3.up;
        public Vector3 forward => rotation * Vector3.forward;
        public Matrix4x4 localToWorldMatrix => Alive(parent?.localToWorldMatrix ?? Matrix4x4.identity) * Matrix4x4.TRS(localPosition, localRotation, localScale);

        public Vector3 position
        {
            get => Alive(parent)?.TransformPoint(localPosition) ?? localPosition;
            set => localPosition = Alive(parent)?.InverseTransformPoint(value) ?? value;
        }

        public Quaternion rotation
        {
            get => (Alive(parent)?.rotation ?? Quaternion.identity) * localRotation;
            set => localRotation = Quaternion.Inverse(Alive(parent)?.rotation ?? Quaternion.identity) * value;
        }

        public Vector3 TransformPoint(Vector3 position) => localToWorldMatrix.MultiplyPoint3x4(position);
        public Vector3 InverseTransformPoint(Vector3 position) => localToWorldMatrix.inverse.MultiplyPoint3x4(position);
        public void SetPositionAndRotation(Vector3 position, Quaternion rotation) => (this.position, this.rotation) = (position, rotation);

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            var pose = (position, rotation);
            this.parent?.Children.Remove(this);
            (this.parent = parent)?.Children.Add(this);
            if (worldPositionStays) (position, rotation) = pose;
        }
    }
}

namespace UnityEngine.SceneManagement
{
    public struct Scene
    {
        public string path { get; internal set; }
        public static bool operator ==(Scene lhs, Scene rhs) => lhs.path == rhs.path;
        public static bool operator !=(Scene lhs, Scene rhs) => !(lhs == rhs);
        public override bool Equals(object other) => other is Scene scene && this == scene;
        public override int GetHashCode() => path.GetHashCode();
    }
}
