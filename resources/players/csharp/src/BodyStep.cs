namespace Framefall.Detail
{
    using System;
    using static Framefall.Detail.BodyMove;
    using static Framefall.Detail.Numbers;
    using static Framefall.Detail.Ticks;

    static class BodyStep
    {
        // Apart from the tick, so that a press between two ticks is kept.
        public static void ReadKeys(ref BodyState state, BodyInput input, BodySettings settings)
        {
            if (input.Jump && !state.JumpHeld) state.PressTicks = 1 + TicksIn(settings.JumpBufferMs);
            state.JumpHeld = input.Jump;
            state.DashPressed |= input.Dash && !state.DashHeld;
            state.DashHeld = input.Dash;
        }

        // Advances the state by one tick, in which an animation moves it by `motion`. Returns the fall that it ended, if any.
        public static Landing? Tick(ref BodyState state, Cells cells, BodySettings settings, BodyInput input, Offset motion)
        {
            var around = TraitsAround(ref state, cells, settings);
            state.Waiting = around.Has(Traits.Unknown);
            if (state.Waiting) return null;

            var before = state;
            state.OnHazard = false;
            if (around.Has(Traits.Partial) && !state.Grounded) StandOnSlope(ref state, cells, settings);
            if (motion.X != 0 || motion.Y != 0)
                MoveBody(ref state, cells, settings, motion.X, motion.Y, follow: state.Grounded && motion.Y >= 0 && !settings.TopDown);
            var landing = Advance(ref state, cells, settings, input);
            state.OffMap = IsOffMap(ref state, cells, settings);
            state.PressTicks = Max(state.PressTicks - 1, 0);
            state.DashPressed = false;
            if (state.Waiting && cells.MayBeUnknown)
            {
                // A body that waits has come up to the chunk's edge, and is otherwise as it was.
                before.X = state.X;
                before.Y = state.Y;
                before.Climbing = state.Climbing;
                before.OnHazard = state.OnHazard;
                before.OffMap = state.OffMap;
                before.Waiting = true;
                state = before;
            }
            return landing;
        }

        static Landing? Advance(ref BodyState state, Cells cells, BodySettings settings, BodyInput input)
        {
            state.WallSliding = false;
            Face(ref state, settings.TopDown, input);
            if (!settings.TopDown)
            {
                state.Climbing = state.Climbing && Climbing.HoldsLadder(ref state, cells, settings);
                if (state.PressTicks > 0) Jumping.TryJump(ref state, cells, settings);
            }
            if (state.DashPressed) TryDash(ref state, settings);
            if (state.DashTicks > 0) return Dash(ref state, cells, settings, input);
            if (!settings.TopDown)
            {
                state.Climbing = state.Climbing || Climbing.GrabsLadder(ref state, cells, settings, input.MoveY);
                if (!state.Climbing) return RunAndFall(ref state, cells, settings, input);
            }
            state.RestoreMoves();
            state.WallJumpTicks = 0;
            var stop = settings.TopDown ? TopDown.Walk(ref state, cells, settings, input) : Climbing.Climb(ref state, cells, settings, input);
            state.Waiting = stop == Stop.Unknown;
            return null;
        }

        static void Face(ref BodyState state, bool topDown, BodyInput input)
        {
            if (state.DashTicks > 0 || state.WallJumpTicks > 0 || (input.Move == 0 && (!topDown || input.MoveY == 0))) return;
            double length = topDown ? TopDown.LengthOf(input.Move, input.MoveY) : Math.Abs(input.Move);
            state.FacingX = input.Move / length;
            state.FacingY = topDown ? input.MoveY / length : 0;
        }

        static Landing? RunAndFall(ref BodyState state, Cells cells, BodySettings settings, BodyInput input)
        {
            double move = state.WallJumpTicks > 0 ? 0 : Tilt(input.Move);
            double dx = Run(ref state, settings, move);
            double dy = Jumping.Fall(ref state, settings);
            double slideSpeed = settings.WallSlideSpeed;
            if (slideSpeed > 0 && state.Vy > slideSpeed && move != 0 && IsAtWall(ref state, cells, settings, Sign(move)))
            {
                state.Vy = slideSpeed;
                state.WallSliding = true;
                dy = Min(dy, slideSpeed * TickSeconds);
            }
            double y = state.Y, vy = state.Vy;
            var stop = MoveBody(ref state, cells, settings, dx, dy, input.Drop, follow: true);
            if (stop == Stop.Ceiling && settings.CornerNudge > 0) stop = Jumping.RoundCorner(ref state, cells, settings, y + dy - state.Y, vy);
            return EndMove(ref state, cells, settings, input, stop, dy);
        }

        static double Run(ref BodyState state, BodySettings settings, double move)
        {
            state.Thrown &= move == 0;
            if (!state.Thrown)
            {
                double rate = settings.AccelerationOf(move != 0, state.Grounded && state.Vy >= 0);
                double reach = rate == 0 ? Infinity : rate * TickSeconds;
                state.Vx = Min(Max(move * settings.RunSpeed, state.Vx - reach), state.Vx + reach);
            }
            return state.Vx * TickSeconds;
        }

        static void TryDash(ref BodyState state, BodySettings settings)
        {
            if (state.DashUsed || settings.DashSpeed == 0 || settings.DashMs == 0) return;
            state.EndMoves();
            state.DashTicks = Max(TicksIn(settings.DashMs), 1);
            state.DashUsed = true;
        }

        static Landing? Dash(ref BodyState state, Cells cells, BodySettings settings, BodyInput input)
        {
            state.Vx = state.FacingX * settings.DashSpeed;
            state.Vy = state.FacingY * settings.DashSpeed;
            state.Thrown = false;
            bool follow = state.Grounded && !settings.TopDown;
            var stop = MoveBody(ref state, cells, settings, state.Vx * TickSeconds, state.Vy * TickSeconds, input.Drop, follow);
            if (--state.DashTicks == 0 && settings.DashSpeed > settings.RunSpeed)
            {
                // Or a body that is slow to brake would go much further than the dash.
                state.Vx *= settings.RunSpeed / settings.DashSpeed;
                state.Vy *= settings.RunSpeed / settings.DashSpeed;
            }
            state.Waiting = stop == Stop.Unknown;
            if (settings.TopDown || state.Waiting) return null;
            bool isOnFloor = IsSupported(ref state, cells, settings, input.Drop);
            return EndMove(ref state, cells, settings, input, isOnFloor ? Stop.Floor : Stop.Nothing, 0);
        }

        static Landing? EndMove(ref BodyState state, Cells cells, BodySettings settings, BodyInput input, Stop stop, double dy)
        {
            state.Waiting = stop == Stop.Unknown;
            if (state.Waiting) return null;

            bool landed = stop == Stop.Floor;
            var landing = FollowFall(ref state, landed, dy);
            state.Grounded = (landed || dy == 0) && IsSupported(ref state, cells, settings, input.Drop);
            state.WallSliding &= !landed;
            state.Jumping &= state.Vy < 0;
            state.Sprung &= state.Vy < 0;
            state.Thrown &= !landed;
            state.CoyoteTicks = landed ? TicksIn(settings.CoyoteMs) : Max(state.CoyoteTicks - 1, 0);
            state.WallJumpTicks = landed ? 0 : Max(state.WallJumpTicks - 1, 0);
            if (landed && state.DashTicks == 0) state.RestoreMoves();
            return landing;
        }

        static Landing? FollowFall(ref BodyState state, bool landed, double dy)
        {
            state.FallTicks++;
            if (dy > 0 && !landed) return null;
            var fall = new Landing { Height = Max(state.Y - state.FallFromY, 0), TimeMs = state.FallTicks * 1000 / TicksPerSecond };
            state.FallFromY = state.Y;
            state.FallTicks = 0;
            return landed && !state.Grounded ? fall : (Landing?)null;
        }
    }
}
