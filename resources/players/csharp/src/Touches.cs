// Which objects a tick's path has met, and in what order.

namespace Framefall.Detail
{
    using System.Collections.Generic;
    using static Framefall.Detail.Numbers;
    using static Framefall.Detail.Outline;

    struct Touch
    {
        public Actor Actor;
        // How many legs of the path came before it, with a share of its own.
        public double At;
        // The middle of the feet at that moment.
        public Offset Feet;
    }

    static class Touches
    {
        // Fills the list with those along the scene's path, the earliest first. Movers are not among them.
        public static void FindAlong(Scene scene, BodySettings body, List<Touch> touches)
        {
            double left = Infinity, top = Infinity, right = -Infinity, bottom = -Infinity;
            foreach (var at in scene.Path)
            {
                left = Min(left, at.X - body.Width / 2 - SkinPx);
                right = Max(right, at.X + body.Width / 2 + SkinPx);
                top = Min(top, at.Y - body.Height - SkinPx);
                bottom = Max(bottom, at.Y + SkinPx);
            }
            touches.Clear();
            foreach (var neighbour in scene.Neighbours)
            {
                if (!neighbour.ReachesIn && scene.IsInside(new Edges(left, top, right, bottom))) continue;
                var shift = neighbour.Shift;
                foreach (var actor in neighbour.Room.Actors)
                {
                    var box = actor.Edges;
                    if (box.Left + shift.X > right || box.Right + shift.X < left || box.Top + shift.Y > bottom || box.Bottom + shift.Y < top) continue;
                    var touch = actor.Track != null ? null : FirstTouch(actor, shift, scene.Path, body);
                    if (touch == null) continue;
                    // List.Sort would not keep the order of those that come at once.
                    int place = touches.Count;
                    while (place > 0 && touches[place - 1].At > touch.Value.At) place--;
                    touches.Insert(place, touch.Value);
                }
            }
        }

        // Whether the path overlaps a hazard before it comes to a touch.
        public static bool IsAfterHazard(Scene scene, BodySettings body, Touch touch)
        {
            int legs = (int)touch.At;
            for (int leg = 0; leg <= legs; leg++)
            {
                Offset from = scene.Path[leg], to = leg < legs ? scene.Path[leg + 1] : touch.Feet;
                var box = new Box(from.X - body.Width / 2, from.Y - body.Height, body.Width, body.Height);
                if (scene.TraceThrough(box, to.X - from.X, to.Y - from.Y, drop: true).Hazard) return true;
            }
            return false;
        }

        static Touch? FirstTouch(Actor actor, Offset shift, List<Offset> path, BodySettings body)
        {
            // To lie against a lock or a goal is enough. Anything else has to be overlapped.
            double margin = actor.Is("lock") || actor.Is("goal") ? SkinPx : -SkinPx;
            double left = actor.Edges.Left + shift.X - body.Width / 2 - margin;
            double right = actor.Edges.Right + shift.X + body.Width / 2 + margin;
            double top = actor.Edges.Top + shift.Y - margin;
            double bottom = actor.Edges.Bottom + shift.Y + body.Height + margin;
            for (int leg = 0; leg + 1 < path.Count; leg++)
            {
                Offset from = path[leg], to = path[leg + 1];
                double enter = 0, leave = 1;
                KeepWithin(from.X, to.X, left, right, ref enter, ref leave);
                KeepWithin(from.Y, to.Y, top, bottom, ref enter, ref leave);
                if (enter > leave) continue;
                return new Touch { Actor = actor, At = leg + enter, Feet = new Offset(from.X + (to.X - from.X) * enter, from.Y + (to.Y - from.Y) * enter) };
            }
            return null;
        }

        // Narrows the shares of a straight move to those for which it is between two values.
        static void KeepWithin(double from, double to, double least, double most, ref double enter, ref double leave)
        {
            if (from == to)
            {
                if (from < least || from > most) leave = -1;
                return;
            }
            double a = (least - from) / (to - from), b = (most - from) / (to - from);
            enter = Max(enter, Min(a, b));
            leave = Min(leave, Max(a, b));
        }
    }
}
