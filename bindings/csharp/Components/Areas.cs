namespace Wayfare
{
    /// <summary>The characters that name a kind of ground.</summary>
    internal static class Areas
    {
        public const char Plain = '.', Wall = '#';

        /// <summary>S and G are not areas, because they mark the start and the goal in a text grid.</summary>
        private static bool IsGround(char area) =>
            area == Plain || (area >= '1' && area <= '9') || (area >= 'a' && area <= 'z') || (area >= 'A' && area <= 'Z' && area != 'S' && area != 'G');

        /// <summary>Throws unless the character names ground or, where that is allowed, a wall.</summary>
        public static char Checked(char area, bool mayBeWall, UnityEngine.Object source)
        {
            if (IsGround(area) || (mayBeWall && area == Wall)) return area;
            var choices = $"Use {(mayBeWall ? "# for a wall, " : "")}a full stop, a cost from 1 to 9, or a letter other than S and G.";
            throw new System.ArgumentException($"\"{source.name}\" has {(area == '\0' ? "no area" : $"the area '{area}'")}. {choices}");
        }
    }
}
