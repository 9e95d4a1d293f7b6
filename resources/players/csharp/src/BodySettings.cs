namespace Framefall
{
    using System;
    using System.Collections.Generic;
    using System.Reflection;
    using Framefall.Detail;
    using static Framefall.Detail.Numbers;

    /// <summary>In pixels and seconds, unless the name says otherwise. Those that start at 0 are off there.</summary>
    [Preserve]
    public sealed class BodySettings
    {
        static readonly FieldInfo[] Fields = typeof(BodySettings).GetFields();

        public double Width = 12, Height = 24, Gravity = 1200, MaxFallSpeed = 600, RunSpeed = 120, JumpHeight = 56;
        public double Acceleration, CoyoteMs, JumpBufferMs, ClimbSpeed = 60;
        /// <summary>Seen from above: no gravity or jumps, and MoveY walks.</summary>
        public bool TopDown;
        public double FallGravity, ApexGravity, ApexSpeed, Deceleration, AirAcceleration, CornerNudge;
        public double AirJumps, WallSlideSpeed, WallJumpSpeed, DashSpeed, DashMs;

        // A checked copy, with the changes that pickups make.
        internal BodySettings In(Cells cells, params Dictionary<string, object>[] changes)
        {
            var settings = (BodySettings)MemberwiseClone();
            foreach (var field in Fields)
            {
                string key = char.ToLowerInvariant(field.Name[0]) + field.Name.Substring(1);
                var change = Array.FindLast(changes, each => each != null && each.ContainsKey(key));
                double value = Json.NumberOrFlag(change == null ? field.GetValue(this) : change[key]);
                if (key == "topDown") settings.TopDown = cells.IsTopDown || value != 0;
                else if (value == Infinity && key == "acceleration") settings.Acceleration = 0;
                else if (value == Infinity && key == "maxFallSpeed") settings.MaxFallSpeed = Infinity;
                else field.SetValue(settings, Check.AtLeast(key, value, 0));
            }
            return settings;
        }

        // How fast the running speed changes. 0 is instant.
        internal double AccelerationOf(bool isSteered, bool isOnGround) =>
            !isOnGround && AirAcceleration != 0 ? AirAcceleration : !isSteered && Deceleration != 0 ? Deceleration : Acceleration;
    }
}
