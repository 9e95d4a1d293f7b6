namespace Framefall
{
    using System;
    using System.Linq;
    using Framefall.Detail;
    using static System.FormattableString;

    [Preserve]
    public sealed class LegendEntry
    {
        public bool OneWay, Ladder, Hazard;
        /// <summary>A slope's left and right heights, in tiles. Null for any other cell.</summary>
        public double[] Floor;
        /// <summary>The left, top, right and bottom of the part that counts, in tiles. Null for a whole cell.</summary>
        public double[] Rect;
    }

    /// <summary>Partial is a slope or a part of a cell, which is Blocked or OneWay too. Unknown is in a chunk that is not loaded.</summary>
    [Flags]
    public enum CellKind : byte { Empty = 0, Blocked = 1, OneWay = 2, Ladder = 4, Hazard = 8, Partial = 16, Unknown = 32 }

    public sealed class CellShape
    {
        public static readonly CellShape Empty = new CellShape(Traits.None), Blocked = new CellShape(Traits.Blocked);
        public static readonly CellShape OneWay = new CellShape(Traits.OneWay), Unknown = new CellShape(Traits.Unknown);
        public static readonly CellShape Ladder = new CellShape(Traits.Ladder), Hazard = new CellShape(Traits.Hazard);

        /// <summary>The heights of its top, in tiles.</summary>
        public readonly double Left = 1, Right = 1;
        /// <summary>Where its sides and its underside are, in tiles from the cell's top left.</summary>
        public readonly double From, To = 1, Bottom = 1;

        internal readonly Traits Traits;

        public CellShape(LegendEntry entry)
        {
            double[] floor = entry.Floor, rect = entry.Rect;
            if (rect != null)
            {
                if (floor != null || rect.Length != 4 || !rect.All(IsInCell) || rect[0] > rect[2] || rect[1] > rect[3])
                    throw Check.Error($"A legend's rect is {Text(rect)}. It must be the left, top, right and bottom, from 0 to 1, of an entry with no floor.");
                From = rect[0];
                Left = Right = 1 - rect[1];
                To = rect[2];
                Bottom = rect[3];
            }
            if (floor != null)
            {
                if (floor.Length != 2 || !floor.All(IsInCell)) throw Check.Error($"A legend's floor is {Text(floor)}. It must be two heights from 0 to 1.");
                Left = floor[0];
                Right = floor[1];
            }
            if (floor != null || (rect != null && (entry.OneWay || !entry.Hazard))) Traits |= Traits.Partial;
            if (entry.OneWay) Traits |= Traits.OneWay;
            if (entry.Ladder) Traits |= Traits.Ladder;
            if (entry.Hazard) Traits |= Traits.Hazard;
        }

        internal CellShape(Traits traits)
        {
            Traits = traits;
        }

        public CellKind Kind => (CellKind)Traits | (Traits.Has(Traits.Partial) && !Traits.Has(Traits.OneWay) ? CellKind.Blocked : 0);

        static bool IsInCell(double tiles) => tiles >= 0 && tiles <= 1;

        static string Text(double[] numbers) => "[" + string.Join(",", numbers.Select(number => Invariant($"{number}"))) + "]";
    }
}

namespace Framefall.Detail
{
    using System;

    // What a cell does, as bits, so that one value tells of a whole area. Unlike CellKind's, this Blocked is for whole cells alone.
    [Flags]
    enum Traits
    {
        None = 0, Blocked = 1, OneWay = 2, Ladder = 4, Hazard = 8, Partial = 16, Unknown = 32,
        Obstacle = Blocked | OneWay | Partial | Unknown,
    }

    static class TraitTests
    {
        public static bool Has(this Traits traits, Traits anyOf) => (traits & anyOf) != 0;
    }
}
