using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;
using Object = UnityEngine.Object;

namespace StandIns
{
    /// <summary>Unity's rules for which fields outlive a save, or a reload of scripts.</summary>
    internal static class Serializer
    {
        public static IEnumerable<FieldInfo> Fields(Type type) => Engine.Lineage(type).SelectMany(each => each.GetFields(Engine.OwnMembers));

        /// <summary>A reload of scripts also keeps private fields.</summary>
        public static bool IsSaved(FieldInfo field, bool isReload) =>
            !field.IsInitOnly && !field.IsNotSerialized && (isReload || field.IsPublic || field.IsDefined(typeof(SerializeField))) && CanHold(field.FieldType);

        /// <summary>Gives every other field the value that it has in a new object.</summary>
        public static void Reload(object target, bool isReload) => CopyFields(target, Activator.CreateInstance(target.GetType(), true), target, isReload);

        private static bool IsList(Type type) => type.IsGenericType && type.GetGenericTypeDefinition() == typeof(List<>);

        private static bool IsAtom(Type type) =>
            type.IsPrimitive || type.IsEnum || type == typeof(string) || typeof(Object).IsAssignableFrom(type) || (type.IsValueType && type.Namespace == "UnityEngine");

        private static bool CanHold(Type type) =>
            type.IsArray ? CanHold(type.GetElementType()) : IsList(type) ? CanHold(type.GenericTypeArguments[0])
            : IsAtom(type) || (type.IsSerializable && !type.IsAbstract && !type.Namespace.StartsWith("System", StringComparison.Ordinal));

        private static object CopyFields(object source, object fresh, object target, bool isReload)
        {
            foreach (var field in Fields(source.GetType()))
            {
                field.SetValue(target, IsSaved(field, isReload) ? Copy(field.GetValue(source), field.FieldType, isReload) : field.GetValue(fresh));
            }
            return target;
        }

        /// <summary>Only a reference to an Object can stay null.</summary>
        private static object Copy(object value, Type type, bool isReload)
        {
            if (IsAtom(type)) return value ?? (type == typeof(string) ? "" : null);
            if (type.IsArray) return (value as Array)?.Clone() ?? Array.CreateInstance(type.GetElementType(), 0);
            var made = Activator.CreateInstance(type, true);
            if (value == null) return made;
            if (!IsList(type)) return CopyFields(value, made, made, isReload);
            foreach (var item in (IList)value) ((IList)made).Add(Copy(item, type.GenericTypeArguments[0], isReload));
            return made;
        }
    }
}
