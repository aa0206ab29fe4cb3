using System;
using System.Collections.Generic;
using UnityEngine;

namespace Wayfare
{
    /// <summary>Keeps a map in step with the enabled components of one kind. Each has a record of what it last did to the map.</summary>
    internal abstract class Tracker<TComponent, TRecord> where TComponent : MonoBehaviour where TRecord : new()
    {
        private readonly List<TComponent> enabled;
        private readonly Dictionary<TComponent, TRecord> records = new Dictionary<TComponent, TRecord>();
        private readonly HashSet<TComponent> gone = new HashSet<TComponent>();

        protected Tracker(WayfareSpace space, List<TComponent> enabled) => (Space, this.enabled) = (space, enabled);

        protected WayfareSpace Space { get; }

        public void Sync()
        {
            foreach (var component in enabled)
            {
                var isNew = !records.TryGetValue(component, out var record);
                if (isNew) records.Add(component, record = new TRecord());
                else if (!HasChanged(component, record)) continue;
                if (!isNew) Remove(record);
                try
                {
                    Add(component, record);
                }
                catch (ArgumentException error)
                {
                    Problems.Log(error, component);
                }
            }
            if (records.Count == enabled.Count) return;
            foreach (var pair in records) gone.Add(pair.Key);
            foreach (var component in enabled) gone.Remove(component);
            foreach (var component in gone)
            {
                Remove(records[component]);
                records.Remove(component);
            }
            gone.Clear();
        }

        /// <summary>Undoes all the edits. The next <see cref="Sync"/> makes them again.</summary>
        public void Clear()
        {
            foreach (var pair in records) Remove(pair.Value);
            records.Clear();
        }

        protected abstract bool HasChanged(TComponent component, TRecord record);

        /// <summary>Fills the record, and then edits the map. An edit that is refused is therefore not tried again until the component changes.</summary>
        protected abstract void Add(TComponent component, TRecord record);

        protected abstract void Remove(TRecord record);
    }
}
