namespace Framefall.Detail
{
    using System;
    using static Framefall.Detail.Numbers;

    // One axis of a swept box. Time runs from 0 to 1 along the path. Cells are doubles, since a path may be of any length.
    //
    // It is mirrored where need be, so that the box always moves up it; ToWorld turns its cells back. The leading edge is
    // followed by whole cells rather than by position, so no rounding can carry it into a cell that was not checked.
    struct Axis
    {
        // An overlap this small is a touch. It absorbs the rounding of a box that was put on a face by subtraction.
        public const double TouchPx = 1e-7;

        // The cell that the leading edge enters next.
        public double Next;
        // Set when the leading edge has been stopped on the face of the next cell.
        public bool Stopped;

        readonly double start, size, delta, tileSize, lead, first, last;

        public Axis(double start, double size, double delta, int firstCell, int lastCell, double tileSize) : this()
        {
            this.start = start;
            this.size = size;
            this.delta = delta;
            this.tileSize = tileSize;
            lead = delta < 0 ? -start : start + size;
            first = delta < 0 ? -1 - lastCell : firstCell;
            last = first + lastCell - firstCell;
            Next = first;
            SkipTo(0);
        }

        // When the leading edge meets the next cell: infinity if it never does.
        public double CrossingTime
        {
            get
            {
                if (Stopped || delta == 0 || Next > last) return Infinity;
                double gap = Next * tileSize - lead, distance = Math.Abs(delta);
                return gap > distance + TouchPx ? Infinity : Min(Max(gap / distance, 0), 1);
            }
        }

        // When the box comes level with the map on this axis.
        public double EntryTime => Next > first ? 0 : CrossingTime;

        public double LastCovered => Min(Next - 1, last);

        // Passes unchecked the cells that the leading edge has entered by then.
        public void SkipTo(double time)
        {
            double entered = Math.Ceiling((LeadAt(time) - TouchPx) / tileSize);
            Next = Max(Next, entered == 0 ? 0 : entered); // Never -0.
        }

        public bool CrossesAt(double time)
        {
            double crossing = CrossingTime;
            return crossing <= time || (crossing <= 1 && Next * tileSize - LeadAt(time) <= TouchPx);
        }

        public bool HasLeftMapAt(double time) => TrailingCellAt(time) > last;

        // The first of the map's cells that the box covers. A box of no size still covers one.
        public double FirstCoveredAt(double time) => Max(Min(TrailingCellAt(time), Next - 1), first);

        public int ToWorld(double cell) => ToCell(delta < 0 ? -1 - cell : cell);

        // The box's left or top, in the world.
        public double PositionAt(double time) => !Stopped ? start + delta * time : delta < 0 ? 0 - Next * tileSize : Next * tileSize - size;

        double LeadAt(double time) => Stopped ? Next * tileSize : lead + Math.Abs(delta) * time;

        double TrailingCellAt(double time) => Math.Floor((LeadAt(time) - size + TouchPx) / tileSize);
    }
}
