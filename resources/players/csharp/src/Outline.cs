namespace Framefall.Detail
{
    using static Framefall.Detail.Axis;
    using static Framefall.Detail.Numbers;

    // One cell grown by the size of a box, so that the box's bottom left corner can stand for all of it.
    //
    // It is convex. A slope's top has two pieces: the incline, where a corner of the box rests on the slope, and the flat,
    // where the slope's peak is under the box.
    struct Outline
    {
        // A touch, measured up and down: a slope makes more of the same rounding.
        public const double SkinPx = 10 * TouchPx;

        public readonly double Width, Height;
        public double Left, Right, Bottom;
        // Where the incline meets the flat.
        public double PeakX, PeakY;
        // How far the incline goes down for each pixel to the right.
        public double Gradient;

        double enters, leaves;

        public Outline(double width, double height) : this()
        {
            // A box of no size would slip between two cells.
            Width = Max(width, 4 * TouchPx);
            Height = Max(height, 4 * SkinPx);
        }

        public void MoveTo(Cells grid, int column, int row, CellShape shape)
        {
            double side = grid.X + (column + shape.From) * grid.TileWidth;
            Left = side - Width;
            Right = grid.X + (column + shape.To) * grid.TileWidth;
            Bottom = grid.Y + (row + shape.Bottom) * grid.TileHeight + Height;
            PeakX = shape.Right > shape.Left ? Right - Width : side;
            PeakY = grid.Y + (row + 1 - Max(shape.Left, shape.Right)) * grid.TileHeight;
            Gradient = (shape.Left - shape.Right) * grid.TileHeight / grid.TileWidth;
        }

        public double TopAt(double x) => Max(PeakY, InclineAt(x));

        // The incline's line, carried on past its ends.
        public double InclineAt(double x) => PeakY + (x - PeakX) * Gradient;

        // Touches or overlaps.
        public bool Meets(double x, double feet) => feet >= TopAt(x) - SkinPx && feet <= Bottom + SkinPx && x >= Left - TouchPx && x <= Right + TouchPx;

        // Clear of both sides.
        public bool Spans(double x) => x > Left + TouchPx && x < Right - TouchPx;

        // Overlaps, and does not merely touch.
        public bool Holds(double x, double feet) => Spans(x) && feet > TopAt(x) + SkinPx && feet < Bottom - SkinPx;

        // When a straight path first gets that deep inside, or infinity.
        public double EntryTime(double x, double feet, double vx, double vy, double depth)
        {
            enters = 0;
            leaves = Infinity;
            Clip(Left - x + depth, -vx);
            Clip(x - Right + depth, vx);
            Clip(feet - Bottom + depth, vy);
            Clip(PeakY - feet + depth, -vy);
            Clip(InclineAt(x) - feet + depth, vx * Gradient - vy);
            return enters <= leaves ? enters : Infinity;
        }

        // Keeps the part of the path that is behind one face.
        void Clip(double gap, double widening)
        {
            if (widening < 0) enters = Max(enters, gap / -widening);
            else if (widening > 0) leaves = Min(leaves, -gap / widening);
            else if (gap > TouchPx) leaves = -1;
        }
    }
}
