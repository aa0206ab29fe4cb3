using System;
using System.Collections.Generic;
using StandIns;

namespace UnityEngine
{
    public static class Application
    {
        public static bool isPlaying { get; internal set; }
    }

    public static class Time
    {
        public static float deltaTime { get; internal set; }
        public static float time { get; internal set; }
        public static float unscaledTime { get; internal set; }
        public static float timeScale { get; set; } = 1;
    }

    public static class Debug
    {
        public static void LogWarning(object message, Object context = null) => Engine.Console.Add($"warning: {message}");
        public static void LogError(object message, Object context = null) => Engine.Console.Add($"error: {message}");
        public static void LogException(Exception exception, Object context = null) => Engine.Console.Add($"exception: {exception}");
    }

    public static class Gizmos
    {
        public static Color color { get; set; }
        public static void DrawLine(Vector3 from, Vector3 to) => Engine.Drawn.Add(("line", new[] { from, to }));
        public static void DrawSphere(Vector3 center, float radius) => Engine.Drawn.Add(("sphere", new[] { center }));
        public static void DrawWireSphere(Vector3 center, float radius) => Engine.Drawn.Add(("wire sphere", new[] { center }));
    }

    public static class GUILayout
    {
        public static bool Button(string text) => text == Engine.PressedButton;
    }

    public static class GUIUtility
    {
        public static void ExitGUI() => throw new ExitGUIException();
    }

    public sealed class ExitGUIException : Exception { }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction();

    [Serializable]
    public class UnityEvent
    {
        // Listeners that a script adds are not serialized.
        private readonly List<UnityAction> listeners = new List<UnityAction>();

        public void AddListener(UnityAction call) => listeners.Add(call);

        public void Invoke()
        {
            for (var index = 0; index < listeners.Count; index++) listeners[index]();
        }
    }
}
