using UnityEditor;
using UnityEngine;

namespace Wayfare.Editor
{
    /// <summary>The settings of an agent and, in Play mode, what it is doing.</summary>
    [CustomEditor(typeof(WayfareAgent)), CanEditMultipleObjects]
    internal sealed class AgentInspector : UnityEditor.Editor
    {
        public override bool RequiresConstantRepaint() => Application.isPlaying;

        public override void OnInspectorGUI()
        {
            if (Application.isPlaying && targets.Length == 1)
            {
                var agent = (WayfareAgent)target;
                var isFine = agent.isOnNavMesh && agent.reason == AgentReason.None;
                var text = !agent.isOnNavMesh ? "On no map" : isFine ? $"{agent.state}" : $"{agent.state}: {agent.reason}";
                EditorGUILayout.HelpBox(text, isFine ? MessageType.None : MessageType.Warning);
            }
            DrawDefaultInspector();
        }
    }
}
