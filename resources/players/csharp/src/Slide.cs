namespace Framefall.Detail
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using static Framefall.Detail.Axis;
    using static Framefall.Detail.Numbers;
    using static Framefall.Detail.Outline;

    // A box's way among slopes, parts of cells, hazards and overlaid grids, by the rules of Sweep, whose grid lines cannot tell of them.
    //
    // It goes in straight legs. What the box touches decides a leg's direction, and the leg ends where it touches
    // anything new, so the box is never inside a tile and has to be pushed out of none.
    struct Slide
    {
        readonly Cells cells;
        readonly bool drop, follows;
        readonly double width, height;
        // If it is set, it gets the middle of the feet at the end of each leg.
        readonly List<Offset> path;
        Outline outline;
        SweepTrace trace;
        double x, feet;
        // The whole path's lengths, until that axis is stopped.
        double vx, vy;
        // The share of the path that is still to go.
        double timeLeft;

        public Slide(Cells cells, Box box, double dx, double dy, bool drop, bool follow, List<Offset> path)
        {
            this.cells = cells;
            this.drop = drop;
            this.path = path;
            follows = follow && dy >= 0;
            width = box.Width;
            height = box.Height;
            outline = new Outline(width, height);
            trace = new SweepTrace { X = box.X + dx, Y = box.Y + dy, Feet = box.Y + dy + height };
            x = box.X;
            feet = box.Y + height;
            vx = dx;
            vy = dy;
            timeLeft = 1;
        }

        public SweepTrace Run()
        {
            while (!trace.Waiting && Step()) { }
            // A sum of legs is rounded where the whole length is not.
            if (trace.HitX != null || Math.Abs(trace.X - x) > TouchPx / 10) trace.X = x;
            if (trace.HitY != null || Math.Abs(trace.Feet - feet) > TouchPx / 10)
            {
                trace.Feet = feet;
                trace.Y = feet - height;
            }
            return trace;
        }

        // Stops an axis or goes one leg. False at the end of the path.
        bool Step()
        {
            var around = Surroundings.Survey(cells, outline, x, feet, Sign(vx), drop);
            if (around.Wall != null)
            {
                x = around.Wall.Value.FlushAt;
                return StopX(around.Wall.Value);
            }
            if (around.Ceiling != null && vy < 0)
            {
                feet = around.Ceiling.Value.FlushAt;
                return StopY(around.Ceiling.Value);
            }
            if (around.Floor != null && PressesOn(around.Floor.Value)) return Ride(around.Floor.Value, around.Ceiling);
            if (around.Floor != null) feet = Min(feet, around.Floor.Value.FlushAt);
            return Travel(vy, Infinity);
        }

        bool PressesOn(Face floor) => (follows && floor.Known) || vy > floor.Descent * Math.Abs(vx);

        bool Ride(Face floor, Face? ceiling)
        {
            double speed = Math.Abs(vx);
            feet = floor.FlushAt;
            if (vy > 0)
            {
                trace.Landed = floor.Known;
                return StopY(floor);
            }
            if (floor.Descent < 0 && ceiling != null) return StopX(ceiling.Value);
            if (floor.Descent < 0 && timeLeft > 0)
            {
                trace.Lifted = true;
                if (trace.HitY == null) trace.HitY = Meet(floor);
            }
            return Travel(floor.Descent * speed, floor.Run / speed);
        }

        bool StopX(Face face)
        {
            vx = 0;
            trace.HitX = Meet(face);
            return true;
        }

        bool StopY(Face face)
        {
            vy = 0;
            trace.HitY = Meet(face);
            return true;
        }

        Contact? Meet(Face face)
        {
            if (face.Known) return new Contact { Column = face.Column, Row = face.Row, X = x, Y = feet - height };
            trace.Waiting = true;
            return null;
        }

        bool Travel(double down, double atMost)
        {
            if (timeLeft == 0) return false;
            double time = Min(timeLeft, atMost > 0 ? atMost : Infinity);
            double dx = vx * time, dy = down * time;
            var grids = cells.GridsIn(new Edges(
                x + Min(dx, 0) - SkinPx, feet + Min(dy, 0) - outline.Height - SkinPx,
                x + Max(dx, 0) + outline.Width + SkinPx, feet + Max(dy, 0) + SkinPx));
            // Legs of a tile at most keep the cost to the cells that are crossed.
            foreach (var grid in grids) time = Min(time, Max(TimeOfOneTile(grid, down), TimeOutside(grid, down)));
            foreach (var grid in grids)
                if (IsNear(grid, down)) time = Min(time, TimeToEnter(grid, Traits.Obstacle, down, time));
            foreach (var grid in grids)
                if (!trace.Hazard && IsNear(grid, down)) trace.Hazard = TimeToEnter(grid, Traits.Hazard, down, time) <= time;
            x += vx * time;
            feet += down * time;
            timeLeft -= time;
            path?.Add(new Offset(x + width / 2, feet));
            return true;
        }

        bool IsNear(Cells grid, double down) => TimeOutside(grid, down) < TimeOfOneTile(grid, down);

        double TimeOfOneTile(Cells grid, double down) => Min(grid.TileWidth / Math.Abs(vx), grid.TileHeight / Math.Abs(down));

        // How long the box is sure to stay clear of a grid.
        double TimeOutside(Cells grid, double down) => Max(
            TimeToSpan(x - grid.X, vx, (grid.FirstColumn - 1) * grid.TileWidth - outline.Width, (grid.LastColumn + 2) * grid.TileWidth),
            TimeToSpan(feet - grid.Y, down, (grid.FirstRow - 1) * grid.TileHeight, (grid.LastRow + 2) * grid.TileHeight + outline.Height));

        // When a leg first touches a new obstacle, or overlaps a hazard.
        double TimeToEnter(Cells grid, Traits wanted, double down, double time)
        {
            int firstColumn = Math.Max(grid.ColumnAt(x + Min(vx * time, 0)), grid.FirstColumn);
            int lastColumn = Math.Min(grid.ColumnAt(x + Max(vx * time, 0) + outline.Width), grid.LastColumn);
            int firstRow = Math.Max(grid.RowAt(feet + Min(down * time, 0) - outline.Height), grid.FirstRow);
            int lastRow = Math.Min(grid.RowAt(feet + Max(down * time, 0)), grid.LastRow);
            double first = Infinity;
            for (int row = firstRow; row <= lastRow; row++)
            {
                for (int column = firstColumn; column <= lastColumn; column++)
                {
                    var shape = grid.ShapeAt(column, row);
                    if (!shape.Traits.Has(wanted)) continue;
                    // An obstacle that is a hazard too hurts in all of its cell, since nothing can overlap the obstacle itself.
                    outline.MoveTo(grid, column, row, wanted == Traits.Hazard && shape.Traits.Has(Traits.Obstacle) ? CellShape.Empty : shape);
                    if (wanted == Traits.Hazard) first = Min(first, outline.EntryTime(x, feet, vx, down, SkinPx));
                    else if (!outline.Meets(x, feet)) first = Min(first, outline.EntryTime(x, feet, vx, down, 0));
                }
            }
            return first;
        }

        static double TimeToSpan(double position, double speed, double from, double to)
        {
            if (position < from) return speed > 0 ? (from - position) / speed : Infinity;
            if (position > to) return speed < 0 ? (to - position) / speed : Infinity;
            return 0;
        }
    }
}
