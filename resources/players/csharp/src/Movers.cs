namespace Framefall.Detail
{
    using System;
    using static Framefall.Detail.BodyMove;
    using static Framefall.Detail.Outline;

    static class Movers
    {
        enum Side { Left, Right, Top, Bottom }

        // How far the body must go to stay out of a mover's way, and the face of the mover that does it.
        struct Push
        {
            public Side Face;
            public double X, Y;
        }

        public static void Place(Scene scene, double ticks)
        {
            foreach (var mover in scene.Movers) mover.MoveTo(mover.Actor.Track.OffsetAt(ticks));
        }

        // Takes the room's movers through the tick that begins then. True if they crush the body, or a hazard hits it.
        public static bool Advance(ref BodyState state, Scene scene, BodySettings settings, double ticks, bool drop)
        {
            bool isInAnyLane = false;
            foreach (var mover in scene.Movers) isInAnyLane |= IsInLane(ref state, settings, mover.Actor);
            Place(scene, isInAnyLane ? ticks : ticks + 1);
            if (!isInAnyLane) return false;

            var outline = new Outline(settings.Width, settings.Height);
            Block ridden = null;
            foreach (var mover in scene.Movers)
                if (ridden == null && IsRiding(ref state, mover, outline, settings, drop)) ridden = mover;
            bool isHurt = false;
            foreach (var mover in scene.Movers)
            {
                scene.Ignored = mover;
                foreach (var offset in mover.Actor.Track.WayFrom(ticks))
                {
                    var push = AdvanceMover(ref state, mover, offset, ref outline, settings, mover == ridden, drop);
                    if (push == null) continue;
                    bool isHazard = mover.Shape.Traits.Has(Traits.Hazard);
                    if (!isHazard) Shove(ref state, scene, settings, push.Value, mover == ridden);
                    isHurt = isHurt || isHazard || state.OnHazard || IsBehind(ref state, outline, settings, push.Value.Face);
                }
            }
            scene.Ignored = null;
            return isHurt;
        }

        // Whether the body is within a pixel of the box round all that a mover sweeps.
        static bool IsInLane(ref BodyState state, BodySettings settings, Actor mover)
        {
            Edges box = mover.Edges, span = mover.Track.Span;
            bool isAcross = state.X + settings.Width / 2 >= box.Left + span.Left - 1 && state.X - settings.Width / 2 <= box.Right + span.Right + 1;
            return isAcross && state.Y >= box.Top + span.Top - 1 && state.Y - settings.Height <= box.Bottom + span.Bottom + 1;
        }

        static bool IsRiding(ref BodyState state, Block mover, Outline outline, BodySettings settings, bool drop)
        {
            if (settings.TopDown || state.Climbing || state.Vy < 0 || !Bears(mover, drop) || Math.Abs(state.Y - mover.Y) > SkinPx) return false;
            outline.MoveTo(mover, 0, 0, mover.Shape);
            return outline.Spans(state.X - settings.Width / 2);
        }

        static bool Bears(Block mover, bool drop) => !mover.Shape.Traits.Has(drop ? Traits.Hazard | Traits.OneWay : Traits.Hazard);

        // Moves it one straight leg, leaving the outline round it.
        static Push? AdvanceMover(ref BodyState state, Block mover, Offset to, ref Outline outline, BodySettings settings, bool isRidden, bool drop)
        {
            double fromX = mover.X, fromY = mover.Y;
            mover.MoveTo(to);
            double dx = mover.X - fromX, dy = mover.Y - fromY, x = state.X - settings.Width / 2, feet = state.Y;
            outline.MoveTo(mover, 0, 0, mover.Shape);
            // As the mover sees it, the body comes from here.
            double startX = x + dx, startFeet = feet + dy;
            if (isRidden && outline.Spans(startX) && Math.Abs(startFeet - outline.PeakY) <= SkinPx)
                return new Push { Face = Side.Top, X = dx, Y = outline.PeakY - feet };

            double time = outline.EntryTime(startX, startFeet, -dx, -dy, SkinPx);
            if (time > 1) return null;
            if (mover.Shape.Traits.Has(Traits.Hazard)) return new Push { Face = Side.Top };
            if (outline.Holds(startX, startFeet)) return null;
            double feetThen = startFeet - dy * time;
            if (dy < 0 && feetThen <= outline.PeakY + 2 * SkinPx)
                return Bears(mover, drop) ? new Push { Face = Side.Top, Y = outline.PeakY - feet } : (Push?)null;
            if (mover.Shape.Traits.Has(Traits.OneWay)) return null;
            if (dy > 0 && feetThen >= outline.Bottom - 2 * SkinPx) return new Push { Face = Side.Bottom, Y = outline.Bottom - feet };
            return dx < 0 ? new Push { Face = Side.Left, X = outline.Left - x } : new Push { Face = Side.Right, X = outline.Right - x };
        }

        // It keeps its own velocity.
        static void Shove(ref BodyState state, Scene scene, BodySettings settings, Push push, bool isRidden)
        {
            double vx = state.Vx, vy = state.Vy;
            MoveBody(ref state, scene, settings, push.X, push.Y, follow: state.Grounded && !isRidden && push.Y == 0 && !settings.TopDown);
            state.Vx = vx;
            state.Vy = vy;
        }

        // Whether something has kept the body from getting out of the way.
        static bool IsBehind(ref BodyState state, Outline outline, BodySettings settings, Side face)
        {
            double left = state.X - settings.Width / 2, y = state.Y;
            if (face == Side.Top || face == Side.Bottom)
                return outline.Spans(left) && (face == Side.Top ? y - outline.PeakY : outline.Bottom - y) > SkinPx;
            bool isLevel = y > outline.PeakY + SkinPx && y < outline.Bottom - SkinPx;
            return isLevel && (face == Side.Left ? left - outline.Left : outline.Right - left) > SkinPx;
        }
    }
}
