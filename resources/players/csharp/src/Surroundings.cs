namespace Framefall.Detail
{
    using System;
    using System.Linq;
    using static Framefall.Detail.Axis;
    using static Framefall.Detail.Outline;

    struct Face
    {
        public readonly int Column, Row;
        public readonly bool Known;
        // Where the box's left side is when it is flush with a wall, or its feet with a floor or a ceiling.
        public readonly double FlushAt;
        // How far a floor goes down for each pixel onward, and how many pixels onward it stays so.
        public readonly double Descent, Run;

        public Face(int column, int row, bool known, double flushAt = 0, double descent = 0, double run = 0)
        {
            Column = column;
            Row = row;
            Known = known;
            FlushAt = flushAt;
            Descent = descent;
            Run = run;
        }
    }

    // What a box is touching. A pure corner counts as a floor or a ceiling.
    struct Surroundings
    {
        // The wall is on the side that it is heading for. Of several floors, this is the one that stays highest.
        public Face? Wall, Floor, Ceiling;

        // The heading is -1, 0 or 1. Cells that the box overlaps are ignored.
        public static Surroundings Survey(Cells cells, Outline outline, double x, double feet, double heading, bool drop)
        {
            var found = new Surroundings();
            var area = new Edges(x - SkinPx, feet - outline.Height - SkinPx, x + outline.Width + SkinPx, feet + SkinPx);
            foreach (var grid in cells.GridsIn(area))
            {
                int lastRow = Math.Min(grid.RowAt(area.Bottom), grid.LastRow);
                int lastColumn = Math.Min(grid.ColumnAt(area.Right), grid.LastColumn);
                for (int row = Math.Max(grid.RowAt(area.Top), grid.FirstRow); row <= lastRow; row++)
                {
                    for (int column = Math.Max(grid.ColumnAt(area.Left), grid.FirstColumn); column <= lastColumn; column++)
                    {
                        var shape = grid.ShapeAt(column, row);
                        if (!shape.Traits.Has(Traits.Obstacle) || (shape.Traits.Has(Traits.OneWay) && drop)) continue;
                        outline.MoveTo(grid, column, row, shape);
                        if (!outline.Meets(x, feet)) continue;
                        if (!outline.Spans(x) && heading * (outline.Left + outline.Right - 2 * x) <= 0) continue;

                        double side = heading > 0 ? outline.Left : outline.Right;
                        bool known = !shape.Traits.Has(Traits.Unknown);
                        if (feet <= outline.TopAt(x) + SkinPx)
                        {
                            var floor = FloorOf(outline, x, heading, column, row, known);
                            if (found.Floor == null || Outranks(floor, found.Floor.Value)) found.Floor = floor;
                        }
                        else if (shape.Traits.Has(Traits.OneWay)) continue;
                        else if (feet >= outline.Bottom - SkinPx)
                        {
                            if (!IsKnown(found.Ceiling)) found.Ceiling = new Face(column, row, known, outline.Bottom);
                        }
                        else if (heading != 0 && Math.Abs(x - side) <= SkinPx && !IsKnown(found.Wall)) found.Wall = new Face(column, row, known, side);
                    }
                }
            }
            return found;
        }

        public static bool IsKnown(Face? face) => face.HasValue && face.Value.Known;

        static Face FloorOf(Outline outline, double x, double heading, int column, int row, bool known)
        {
            double incline = outline.Gradient * heading;
            double toPeak = (outline.PeakX - x) * heading;
            double toEnd = heading > 0 ? outline.Right - x : x - outline.Left;
            bool beforePeak = incline != 0 && toPeak > TouchPx;
            bool onIncline = incline < 0 ? beforePeak : !beforePeak;
            return new Face(column, row, known, outline.TopAt(x), onIncline ? incline : 0, beforePeak ? toPeak : toEnd);
        }

        // A real tile comes before an unknown cell: it stops the box whatever that turns out to be.
        static bool Outranks(Face floor, Face other)
        {
            if (floor.Descent != other.Descent) return floor.Descent < other.Descent;
            return floor.Known == other.Known ? floor.FlushAt < other.FlushAt : floor.Known;
        }
    }
}
