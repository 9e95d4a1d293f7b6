namespace Framefall.Detail
{
    using System.Collections.Generic;
    using System.Linq;
    using static Framefall.Detail.Ticks;

    // A mover's way along its path and back, at a constant speed. Offsets are from its own place.
    sealed class Track
    {
        struct Waypoint
        {
            public Offset At;
            // From the start of the round trip.
            public double Distance;
        }

        // The least and the greatest offsets.
        public readonly Edges Span;

        // The first and the last are its own place.
        readonly List<Waypoint> waypoints = new List<Waypoint>();
        readonly List<Offset> way = new List<Offset>();
        readonly double length;
        // In thousandths of a tick, so that a whole number of milliseconds repeats exactly.
        readonly double period;

        public Track(double[][] path, double periodMs)
        {
            var outward = new[] { new Offset() }.Concat(path.Select(point => new Offset(point[0], point[1]))).ToArray();
            var last = new Waypoint();
            foreach (var at in outward.Concat(Enumerable.Reverse(outward).Skip(1)))
            {
                last = new Waypoint { At = at, Distance = last.Distance + TopDown.LengthOf(at.X - last.At.X, at.Y - last.At.Y) };
                waypoints.Add(last);
            }
            length = Check.Finite("The length of a mover's path", last.Distance);
            Span = Rooms.EdgesAround(outward);
            period = periodMs * TicksPerSecond;
        }

        public Offset OffsetAt(double ticks)
        {
            double distance = PhaseAt(ticks) * length;
            var from = new Waypoint();
            foreach (var to in waypoints)
            {
                if (to.Distance > distance)
                {
                    double share = (distance - from.Distance) / (to.Distance - from.Distance);
                    return new Offset(from.At.X + (to.At.X - from.At.X) * share, from.At.Y + (to.At.Y - from.At.Y) * share);
                }
                from = to;
            }
            return from.At;
        }

        // Where it turns during the tick that begins then, and where it ends. The next call reuses the list.
        public List<Offset> WayFrom(double ticks)
        {
            way.Clear();
            double start = PhaseAt(ticks) * length, end = start + 1000 / period * length;
            for (double lap = 0; lap < end; lap += length)
                foreach (var point in waypoints)
                    if (lap + point.Distance > start && lap + point.Distance < end) way.Add(point.At);
            way.Add(OffsetAt(ticks + 1));
            return way;
        }

        // How far into its period it is, from 0 up to 1.
        double PhaseAt(double ticks) => ticks * 1000 % period / period;
    }
}
