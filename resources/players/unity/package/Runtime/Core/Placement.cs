namespace Framefall.Detail
{
    using System;

    // Mirrors left to right, then turns clockwise, then moves. In pixels and degrees, with y down.
    readonly struct Placement
    {
        public readonly double X, Y, Angle;
        public readonly bool IsMirrored;

        public Placement(double x = 0, double y = 0, double angle = 0, bool isMirrored = false)
        {
            X = x;
            Y = y;
            Angle = angle;
            IsMirrored = isMirrored;
        }

        // What `inner` does, and then this.
        public Placement Holding(Placement inner)
        {
            double side = IsMirrored ? -1 : 1, cos = Math.Cos(Angle * Math.PI / 180), sin = Math.Sin(Angle * Math.PI / 180);
            return new Placement(
                X + cos * side * inner.X - sin * inner.Y,
                Y + sin * side * inner.X + cos * inner.Y,
                Angle + side * inner.Angle,
                IsMirrored != inner.IsMirrored);
        }
    }
}
