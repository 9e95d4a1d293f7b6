// An exported sprite. Members are named as the JSON's keys are, but for their case. What the JSON leaves out is null.

namespace Framefall
{
    using System.Collections.Generic;
    using Framefall.Detail;

    [Preserve]
    public sealed class SpriteData
    {
        public string Format = "framefall.sprite";
        public int Version = 1;
        public string Name = "";
        public PageData[] Pages = { };
        public ImageData[] Images = { };
        public AnimationData[] Animations = { };
        public AttachmentData[] Attachments = { };
        public GraphData Graph;
    }

    [Preserve]
    public sealed class PageData
    {
        /// <summary>Relative to the JSON.</summary>
        public string Image = "";
        public int Width, Height;
    }

    /// <summary>A trimmed rectangle of a page, which belongs at its offset in the source frame.</summary>
    [Preserve]
    public sealed class ImageData
    {
        public int Page, X, Y, Width, Height, OffsetX, OffsetY, SourceWidth, SourceHeight;
        /// <summary>Left, top, right, bottom.</summary>
        public double[] Uv = { 0, 0, 0, 0 };
    }

    [Preserve]
    public sealed class AnimationData
    {
        public string Name = "";
        /// <summary>"once", "loop" or "pingpong".</summary>
        public string Mode = "once";
        public bool Reverse;
        public double Speed = 1;
        public double[] Durations = { };
        public NotifyData[] Notifies = { };
        public DirectionData[] Directions = { };
    }

    [Preserve]
    public sealed class NotifyData
    {
        public string Name = "";
        public int Frame;
        /// <summary>Makes it a range.</summary>
        public int? LastFrame;
        /// <summary>Null if it has none.</summary>
        public Dictionary<string, object> Payload;
        /// <summary>Relative to the JSON.</summary>
        public string Sound;
        public EffectData Effect;

        internal bool Covers(int frame) => Frame <= frame && frame <= (LastFrame ?? Frame);
    }

    /// <summary>Another sprite's animation, played once where a socket is, or at the pivot.</summary>
    [Preserve]
    public sealed class EffectData
    {
        public string Sprite, Animation, Socket;
    }

    /// <summary>Another sprite, shown on every socket of one name.</summary>
    [Preserve]
    public sealed class AttachmentData
    {
        public string Socket, Sprite, Animation;
    }

    [Preserve]
    public sealed class DirectionData
    {
        public string Name = "";
        /// <summary>Degrees clockwise from +x.</summary>
        public double? Angle;
        public PoseData[] Frames = { };
    }

    [Preserve]
    public sealed class PoseData
    {
        public int Image;
        /// <summary>In the source frame's pixels. Boxes and sockets are measured from it.</summary>
        public double[] Pivot = { 0, 0 };
        /// <summary>Mirrors the image about the pivot. Boxes and sockets are written already mirrored.</summary>
        public bool FlipX;
        /// <summary>How far this frame moves its owner, spread evenly over its duration.</summary>
        public double[] Motion;
        public BoxData[] Boxes = { };
        public SocketData[] Sockets = { };
    }

    [Preserve]
    public sealed class BoxData
    {
        public string Name = "";
        public double X, Y, Width, Height;
        /// <summary>"hit", "hurt" or null.</summary>
        public string Role;
        /// <summary>Null if it has none.</summary>
        public Dictionary<string, object> Payload;

        internal BoxData Mirrored() =>
            new BoxData { Name = Name, X = 0 - X - Width, Y = Y, Width = Width, Height = Height, Role = Role, Payload = Payload };
    }

    [Preserve]
    public sealed class SocketData
    {
        public string Name = "";
        public double X, Y, Angle;
        /// <summary>What is attached here is drawn behind the sprite.</summary>
        public bool Behind;

        internal SocketData Mirrored() =>
            new SocketData { Name = Name, X = 0 - X, Y = Y, Angle = ((180 - Angle) % 360 + 360) % 360, Behind = Behind };
    }

    /// <summary>Its states are the sprite's animations.</summary>
    [Preserve]
    public sealed class GraphData
    {
        public string Start = "";
        /// <summary>With the number or bool that each starts at.</summary>
        public Dictionary<string, object> Parameters = new Dictionary<string, object>();
        public Dictionary<string, TriggerData> Triggers = new Dictionary<string, TriggerData>();
        /// <summary>The first that holds is taken.</summary>
        public TransitionData[] Transitions = { };
    }

    [Preserve]
    public sealed class TriggerData
    {
        public double BufferMs;
    }

    [Preserve]
    public sealed class TransitionData
    {
        /// <summary>Without it, every animation but <see cref="To"/>.</summary>
        public string[] From;
        public string To = "", Trigger;
        /// <summary>The name of a range that must be open.</summary>
        public string During;
        public bool AtEnd;
        public ConditionData[] When = { };
    }

    [Preserve]
    public sealed class ConditionData
    {
        public string Parameter = "", Op = "";
        public object Value;
    }
}
