// Runs the scripts of script.ts on the C# player.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Framefall;

static class Driver
{
    static readonly TextReader input = new StreamReader(Console.OpenStandardInput());
    static readonly TextWriter output = new StreamWriter(Console.OpenStandardOutput()) { NewLine = "\n" };
    static readonly List<Action> removers = new List<Action>();
    static SpriteAnimator animator;
    static TileMap map;

    static string Word() => input.ReadLine();
    static double Number() => BitConverter.Int64BitsToDouble(long.Parse(Word(), CultureInfo.InvariantCulture));
    static int Integer() => (int)Number();
    static bool Flag() => Number() != 0;
    static T[] List<T>(Func<T> read) => Enumerable.Range(0, Integer()).Select(_ => read()).ToArray();
    static T? Maybe<T>(Func<T> read) where T : struct => List(read).Cast<T?>().FirstOrDefault();

    static void Print(params object[] fields)
    {
        foreach (var field in fields)
            output.Write((field as string ?? "#" + Convert.ToDouble(field).ToString("G17", CultureInfo.InvariantCulture)) + "\t");
        output.WriteLine();
    }

    static BoxData ReadBox() => new BoxData { Name = Word(), X = Number(), Y = Number(), Width = Number(), Height = Number() };
    static SocketData ReadSocket() => new SocketData { Name = Word(), X = Number(), Y = Number(), Angle = Number() };
    static PoseData ReadPose() => new PoseData { Image = Integer(), Boxes = List(ReadBox), Sockets = List(ReadSocket) };
    static DirectionData ReadDirection() => new DirectionData { Name = Word(), Angle = Maybe(Number), Frames = List(ReadPose) };
    static NotifyData ReadNotify() => new NotifyData { Name = Word(), Frame = Integer(), LastFrame = Maybe(Integer) };

    static AnimationData ReadAnimation() => new AnimationData
    {
        Name = Word(), Mode = Word(), Reverse = Flag(), Speed = Number(),
        Durations = List(Number), Notifies = List(ReadNotify), Directions = List(ReadDirection),
    };

    static SpriteData ReadSprite() => new SpriteData
    {
        Format = Word(), Version = Integer(), Name = Word(),
        Images = List(() => new ImageData { X = Integer() }), Animations = List(ReadAnimation),
    };

    static MapData ReadMap() => new MapData
    {
        Format = Word(), Version = Integer(), Name = Word(), TileWidth = Number(), TileHeight = Number(),
        OriginColumn = Integer(), OriginRow = Integer(), Collision = List(Word),
        Legend = List(() => Tuple.Create(Word(), ReadEntry())).ToDictionary(pair => pair.Item1, pair => pair.Item2),
    };

    static LegendEntry ReadEntry()
    {
        var entry = new LegendEntry { OneWay = Flag(), Ladder = Flag(), Hazard = Flag(), Floor = List(Number) };
        if (entry.Floor.Length == 0) entry.Floor = null;
        return entry;
    }

    static void Look()
    {
        Print("time", animator.Animation.Name, animator.Frame, animator.Ended, animator.TimeMs, animator.PassMs);
        Print("pose", animator.Direction.Name, animator.Pose.Image, animator.Image.X);
        foreach (var box in animator.Boxes) Print("box", box.Name, box.X, box.Y, box.Width, box.Height);
        var socket = animator.Socket("muzzle");
        if (socket != null) Print("socket", socket.X, socket.Y, socket.Angle);
    }

    static void Listen(string type, int skips, double times, Action[] commands)
    {
        int id = removers.Count, heard = 0;
        Listener<object> hear = (value, lateMs) =>
        {
            Print(type, id, value, lateMs, animator.Frame);
            int turn = heard++ - skips;
            if (turn < 0 || turn >= times) return;
            foreach (var command in commands) command();
        };
        Listener<NotifyData> onCue = (notify, lateMs) => hear(notify.Name, lateMs);
        Listener<AnimationData> onEnd = (animation, lateMs) => hear(animation.Name, lateMs);
        Listener<int> onFrame = (frame, lateMs) => hear(frame, lateMs);
        if (type == "notify") { animator.Notified += onCue; removers.Add(() => animator.Notified -= onCue); }
        if (type == "rangeStart") { animator.RangeStarted += onCue; removers.Add(() => animator.RangeStarted -= onCue); }
        if (type == "rangeEnd") { animator.RangeEnded += onCue; removers.Add(() => animator.RangeEnded -= onCue); }
        if (type == "end") { animator.PassEnded += onEnd; removers.Add(() => animator.PassEnded -= onEnd); }
        if (type == "frame") { animator.FrameEntered += onFrame; removers.Add(() => animator.FrameEntered -= onFrame); }
    }

    static void CountAllocations()
    {
        bool heard = false;
        long atStart = GC.GetAllocatedBytesForCurrentThread();
        animator.PassEnded += (animation, lateMs) => animator.Play(animation.Name);
        animator.RangeEnded += (notify, lateMs) => heard |= animator.Socket("muzzle") != null;
        // The first round compiles the code, which allocates.
        RunTicks();
        long before = GC.GetAllocatedBytesForCurrentThread();
        RunTicks();
        long after = GC.GetAllocatedBytesForCurrentThread();
        Print("allocations", after - before, before > atStart, heard);
    }

    static void RunTicks()
    {
        for (int tick = 0; tick < 1000; tick++)
        {
            animator.Face(tick % 3 - 1, 1);
            animator.Update(16.7);
            map.Sweep(new Box(0, -40, 8, 8), tick, 1000);
        }
    }

    static void Sweep(double[] path, bool drop)
    {
        var end = map.Sweep(new Box(path[0], path[1], path[2], path[3]), path[4], path[5], drop);
        Print("swept", end.X, end.Y, end.Landed, end.StoppedX, end.StoppedY);
    }

    static void PrintCell(CellKind cell) =>
        Print("cell", cell.HasFlag(CellKind.Blocked), cell.HasFlag(CellKind.OneWay), cell.HasFlag(CellKind.Ladder), cell.HasFlag(CellKind.Hazard));

    static Action With<A>(A a, Action<A> action) => () => action(a);
    static Action With<A, B>(A a, B b, Action<A, B> action) => () => action(a, b);

    static Action ReadCommand()
    {
        string name = Word();
        switch (name)
        {
            case "sprite": return With(ReadSprite(), data => { removers.Clear(); animator = new SpriteAnimator(data); });
            case "on": return With(Tuple.Create(Word(), Integer(), Number()), List(ReadCommand), (on, commands) => Listen(on.Item1, on.Item2, on.Item3, commands));
            case "off": return With(Integer(), id => removers.ElementAtOrDefault(id)?.Invoke());
            case "play": return With(Word(), Flag(), (clip, restart) => animator.Play(clip, restart));
            case "stop": return () => animator.Stop();
            case "seek": return With(Number(), timeMs => animator.Seek(timeMs));
            case "update": return With(Number(), deltaMs => animator.Update(deltaMs));
            case "speed": return With(Number(), speed => animator.Speed = speed);
            case "paused": return With(Flag(), paused => animator.Paused = paused);
            case "flipX": return With(Flag(), flipX => animator.FlipX = flipX);
            case "setDirection": return With(Word(), direction => animator.SetDirection(direction));
            case "face": return With(List(Number), vector => animator.Face(vector[0], vector[1]));
            case "look": return Look;
            case "throw": return With(Word(), message => { throw new Exception(message); });
            case "countAllocations": return CountAllocations;
            case "map": return With(ReadMap(), Flag(), (data, full) => map = new TileMap(data, full ? Slopes.AsFullTiles : Slopes.Refuse));
            case "cellAt": return With(List(Integer), place => PrintCell(map.CellAt(place[0], place[1])));
            case "sweep": return With(List(Number), Flag(), Sweep);
            default: throw new InvalidDataException("Unknown command " + name);
        }
    }

    static void Main()
    {
        for (int scripts = Integer(); scripts > 0; scripts--)
        {
            foreach (var command in List(ReadCommand))
            {
                try { command(); }
                catch (Exception error) { Print("error", error.Message); }
            }
            output.WriteLine();
        }
        output.Flush();
    }
}
