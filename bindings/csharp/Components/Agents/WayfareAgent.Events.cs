using System;
using UnityEngine;
using UnityEngine.Events;

namespace Wayfare
{
    // The events of an agent. They are raised after all the agents of its map have moved.
    public sealed partial class WayfareAgent
    {
        /// <summary>Raised for each change of state, with the new state and its reason.</summary>
        public event Action<AgentState, AgentReason> stateChanged;

        /// <summary>It has reached its destination.</summary>
        public UnityEvent onArrived => m_OnArrived;

        /// <summary>It has no path, or is stuck. <see cref="reason"/> says why.</summary>
        public UnityEvent onBlocked => m_OnBlocked;

        /// <summary>It has begun to cross a link.</summary>
        public UnityEvent onLinkEntered => m_OnLinkEntered;

        internal void Raise(AgentState actual, AgentReason cause)
        {
            var shown = Shown(actual, cause);
            try
            {
                stateChanged?.Invoke(shown.State, shown.Reason);
                if (shown.State == AgentState.Arrived) m_OnArrived.Invoke();
                else if (shown.State == AgentState.OnLink) m_OnLinkEntered.Invoke();
                else if (shown.Reason != AgentReason.None) m_OnBlocked.Invoke();
            }
            catch (Exception error)
            {
                // The other agents still get their events.
                Debug.LogException(error, this);
            }
        }
    }
}
