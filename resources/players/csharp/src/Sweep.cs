namespace Framefall
{
    /// <summary>X and Y are its top left.</summary>
    public struct Box
    {
        public double X, Y, Width, Height;

        public Box(double x, double y, double width, double height)
        {
            X = x;
            Y = y;
            Width = width;
            Height = height;
        }
    }

    public struct SweepResult
    {
        public double X, Y;
        /// <summary>Downward motion was stopped.</summary>
        public bool Landed;
        /// <summary>That axis ended on a tile's face.</summary>
        public bool StoppedX, StoppedY;
    }

    /// <summary>A tile that stopped the box, with the box's top left at that moment.</summary>
    public struct Contact
    {
        public int Column, Row;
        public double X, Y;
    }

    /// <summary>The runtime's Trace, a name that System.Diagnostics has too.</summary>
    public struct SweepTrace
    {
        public double X, Y;
        /// <summary>The box's bottom, without the rounding of a sum.</summary>
        public double Feet;
        /// <summary>Downward motion was stopped by a tile.</summary>
        public bool Landed;
        /// <summary>A slope carried the box up.</summary>
        public bool Lifted;
        /// <summary>The path overlapped a hazard.</summary>
        public bool Hazard;
        /// <summary>What stopped the motion on that axis.</summary>
        public Contact? HitX, HitY;
        /// <summary>The path was cut short where it met a chunk that is not loaded.</summary>
        public bool Waiting;
    }
}

namespace Framefall.Detail
{
    using static Framefall.Detail.Numbers;

    // A box's walk along its path, from one grid line to the next, looking only at the cells that it enters.
    struct Sweep
    {
        // Of every cell that it looked at. It goes through slopes and hazards as if they were empty.
        public Traits TraitsSeen;

        readonly Cells cells;
        readonly double height;
        readonly bool falling, landsOnOneWay;
        Axis x, y;
        double time;
        SweepTrace trace;

        public Sweep(Cells cells, Box box, double dx, double dy, bool drop) : this()
        {
            this.cells = cells;
            height = box.Height;
            x = new Axis(box.X, box.Width, dx, cells.FirstColumn, cells.LastColumn, cells.TileWidth);
            y = new Axis(box.Y, box.Height, dy, cells.FirstRow, cells.LastRow, cells.TileHeight);
            falling = dy > 0;
            landsOnOneWay = dy > 0 && !drop;
        }

        public SweepTrace Run()
        {
            if (SkipToMap())
                while (!trace.Waiting && Advance()) Cross();
            double endTime = trace.Waiting ? time : 1;
            trace.X = x.PositionAt(endTime);
            trace.Y = y.PositionAt(endTime);
            trace.Landed = falling && trace.HitY.HasValue;
            trace.Feet = trace.Landed ? trace.HitY.Value.Row * cells.TileHeight : trace.Y + height;
            return trace;
        }

        // False if the path never reaches the map.
        bool SkipToMap()
        {
            double xTime = x.EntryTime, yTime = y.EntryTime;
            if (Max(xTime, yTime) > 1) return false;
            if (xTime < yTime) x.SkipTo(yTime);
            if (yTime < xTime) y.SkipTo(xTime);
            return true;
        }

        // Goes to the next grid line. False if there is none left inside the map.
        bool Advance()
        {
            time = Min(x.CrossingTime, y.CrossingTime);
            return time <= 1 && !x.HasLeftMapAt(time) && !y.HasLeftMapAt(time);
        }

        void Cross()
        {
            bool crossesX = x.CrossesAt(time), crossesY = y.CrossesAt(time);
            var wall = crossesX ? Find(x.Next, x.Next, y.FirstCoveredAt(time), y.LastCovered, false) : null;
            var floor = crossesY ? Find(x.FirstCoveredAt(time), x.LastCovered, y.Next, y.Next, landsOnOneWay) : null;
            // A corner counts only where no face does, or the box would catch on every seam.
            if (crossesX && crossesY && wall == null && floor == null) floor = Find(x.Next, x.Next, y.Next, y.Next, landsOnOneWay);

            if (wall != null) x.Stopped = true;
            else if (crossesX) x.Next++;
            if (floor != null) y.Stopped = true;
            else if (crossesY) y.Next++;
            if (wall != null) trace.HitX = Meet(wall);
            if (floor != null) trace.HitY = Meet(floor);
        }

        // A real tile comes before an unknown cell: it stops the box whatever that turns out to be.
        Face? Find(double fromColumn, double toColumn, double fromRow, double toRow, bool oneWay)
        {
            Face? unknown = null;
            for (double down = fromRow; down <= toRow; down++)
            {
                for (double across = fromColumn; across <= toColumn; across++)
                {
                    int column = x.ToWorld(across), row = y.ToWorld(down);
                    var traits = cells.ShapeAt(column, row).Traits;
                    TraitsSeen |= traits;
                    if (traits.Has(Traits.Blocked) || (traits.Has(Traits.OneWay) && oneWay)) return new Face(column, row, true);
                    if (traits.Has(Traits.Unknown)) unknown = new Face(column, row, false);
                }
            }
            return unknown;
        }

        Contact? Meet(Face? obstacle)
        {
            var face = obstacle.Value;
            if (face.Known) return new Contact { Column = face.Column, Row = face.Row, X = x.PositionAt(time), Y = y.PositionAt(time) };
            trace.Waiting = true;
            return null;
        }
    }
}
