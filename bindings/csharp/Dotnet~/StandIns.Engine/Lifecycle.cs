using System;
using System.Collections;
using System.Collections.Generic;
using System.Reflection;
using UnityEngine;

namespace StandIns
{
    /// <summary>Sends one script its messages, in Unity's order. As in Unity, an exception in one goes to the console.</summary>
    internal sealed class Lifecycle
    {
        private readonly MonoBehaviour script;
        private readonly Action update;
        private readonly List<(IEnumerator Routine, int Frame)> routines = new List<(IEnumerator, int)>();
        private bool isAwake, isStarted, isEnabled;

        public Lifecycle(MonoBehaviour script)
        {
            (this.script, Order) = (script, script.GetType().GetCustomAttribute<DefaultExecutionOrder>(false)?.order ?? 0);
            update = (Action)Engine.Message(script, "Update")?.CreateDelegate(typeof(Action), script);
        }

        public int Order { get; }

        /// <summary>Sends Awake, OnEnable or OnDisable, if it is time to.</summary>
        public void Refresh()
        {
            var isActive = Application.isPlaying && script.gameObject.activeInHierarchy;
            if (!isActive) routines.Clear();
            if (isActive && !isAwake)
            {
                isAwake = true;
                Engine.Send(script, "Awake");
            }
            SetEnabled(isActive && script.enabled);
        }

        public void SetEnabled(bool value)
        {
            if (value != isEnabled) Engine.Send(script, (isEnabled = value) ? "OnEnable" : "OnDisable");
        }

        public void Start()
        {
            if (!isEnabled || isStarted) return;
            isStarted = true;
            if (Engine.Send(script, "Start") is IEnumerator routine) Begin(routine);
        }

        public void Update()
        {
            try
            {
                if (isEnabled && isStarted) update?.Invoke();
            }
            catch (Exception error)
            {
                Debug.LogException(error);
            }
        }

        public Coroutine Begin(IEnumerator routine)
        {
            if (routine.MoveNext()) routines.Add((routine, Engine.FrameCount));
            return new Coroutine();
        }

        public void Resume()
        {
            for (var index = routines.Count - 1; index >= 0; index--)
            {
                if (routines[index].Frame < Engine.FrameCount && !routines[index].Routine.MoveNext()) routines.RemoveAt(index);
            }
        }

        public void End()
        {
            SetEnabled(false);
            routines.Clear();
            if (isAwake) Engine.Send(script, "OnDestroy");
            (isAwake, isStarted) = (false, false);
        }
    }
}
