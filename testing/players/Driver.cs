// Replays the traces of script.ts on the C# player.

using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using Framefall;
using Newtonsoft.Json.Linq;

sealed class Role
{
    public SpriteAnimator Animator;
    public AnimationGraph Graph;
    public AnimatorSnapshot SavedAnimator;
    public GraphSnapshot SavedGraph;

    public SpritePlayer Player => (SpritePlayer)Graph ?? Animator;
}

// What one script has made.
sealed class Stage
{
    static readonly TextWriter output = new StreamWriter(Console.OpenStandardOutput()) { NewLine = "\n" };

    readonly List<Role> roles = new List<Role>();
    readonly Arena arena = new Arena();
    readonly List<Fighter> fighters = new List<Fighter>();
    readonly List<Action> removers = new List<Action>();
    Role role;
    TileMap map;
    Body body;
    Playthrough play;
    Dictionary<string, MapData> rooms;
    MapHeader level;
    BodySnapshot savedBody;
    PlaythroughSnapshot savedPlay;
    ArenaSnapshot savedArena;

    static void Main()
    {
        var input = new StreamReader(Console.OpenStandardInput());
        for (string line; (line = input.ReadLine()) != null; output.WriteLine())
        {
            var stage = new Stage();
            foreach (var command in JArray.Parse(line))
            {
                try { stage.Run(command); }
                catch (Exception error) { Print("error", error.Message); }
            }
        }
        output.Flush();
    }

    static void Print(params object[] fields)
    {
        foreach (var field in fields)
            output.Write((field as string ?? "#" + BitConverter.DoubleToInt64Bits(Convert.ToDouble(field)).ToString("x16")) + "\t");
        output.WriteLine();
    }

    static double Number(JToken value) => Convert.ToDouble(((JValue)value).Value, CultureInfo.InvariantCulture);

    static void PrintBox(string kind, Box box) => Print(kind, box.X, box.Y, box.Width, box.Height);

    void Run(JToken c)
    {
        switch ((string)c[0])
        {
            case "sprite": roles.Add(role = new Role { Animator = new SpriteAnimator(c[1].ToObject<SpriteData>()) }); break;
            case "select": role = roles[(int)c[1]]; break;
            case "graph": role.Graph = new AnimationGraph(role.Animator); break;
            case "on": Listen((string)c[1], (int)c[2], (int)c[3], c[4]); break;
            case "off": removers.ElementAtOrDefault((int)c[1])?.Invoke(); break;
            case "play": role.Animator.Play((string)c[1], (bool)c[2]); break;
            case "stop": role.Animator.Stop(); break;
            case "seek": role.Animator.Seek(Number(c[1])); break;
            case "update": role.Player.Update(Number(c[1])); break;
            case "speed": role.Animator.Speed = Number(c[1]); break;
            case "paused": role.Animator.Paused = (bool)c[1]; break;
            case "flipX": role.Animator.FlipX = (bool)c[1]; break;
            case "setDirection": role.Animator.SetDirection((string)c[1]); break;
            case "face": role.Animator.Face(Number(c[1][0]), Number(c[1][1])); break;
            case "set":
                if (c[2].Type == JTokenType.Boolean) role.Graph.Set((string)c[1], (bool)c[2]);
                else role.Graph.Set((string)c[1], Number(c[2]));
                break;
            case "trigger": role.Graph.Trigger((string)c[1]); break;
            case "look": Look(role.Animator); break;
            case "save": Save((string)c[1]); break;
            case "restore": Restore((string)c[1]); break;
            case "throw": throw new Exception((string)c[1]);
            case "countAllocations": CountAllocations(); break;

            case "map": map = new TileMap(c[1].ToObject<MapData>(), (bool)c[2] ? Slopes.AsFullTiles : Slopes.Follow); break;
            case "chunks": OpenChunks(c[1].ToObject<WorldData>(), c[2]); break;
            case "loadAround":
                ((ChunkedMap)map).LoadAround(Number(c[1]), Number(c[2]), Number(c[3]));
                Print("loaded", ((ChunkedMap)map).Loaded.Count());
                break;
            case "freeAll": ((ChunkedMap)map).FreeAll(); break;
            case "cellAt": PrintCell(map.CellAt((int)c[1][0], (int)c[1][1])); break;
            case "sweep": Sweep(c[1].Select(Number).ToArray(), (bool)c[2], (bool)c[3]); break;
            case "project": Project(c[1].ToObject<MapGrid>(), (int)c[2][0], (int)c[2][1], (int)c[2][2], (int)c[2][3]); break;

            case "body": body = new Body(map, c[1].ToObject<BodySettings>(), Number(c[2]), Number(c[3])); break;
            case "level": body = (play = new Playthrough((MapData)(level = c[1].ToObject<MapData>()))).Body; break;
            case "levelOnMap": body = (play = new Playthrough(level = c[1].ToObject<MapHeader>(), map)).Body; break;
            case "world": body = (play = new Playthrough(c[1].ToObject<RoomsData>(), rooms = c[2].ToObject<Dictionary<string, MapData>>())).Body; break;
            case "start": play.Start((string)c[1], Number(c[2]), Number(c[3]), c[4].ToObject<string[]>()); break;
            case "move": Move(Number(c[1]), c[2].ToObject<BodyInput>()); break;
            case "moveTo": body.MoveTo(Number(c[1]), Number(c[2])); break;
            case "x": body.X = Number(c[1]); break;
            case "y": body.Y = Number(c[1]); break;
            case "vx": body.Vx = Number(c[1]); break;
            case "vy": body.Vy = Number(c[1]); break;
            case "lookAround": LookAround(); break;

            case "fighter":
                fighters.Add(c[1].HasValues ? arena.Add(role.Player, c[1].ToObject<Offset>(), (string)c[2]) : arena.Add(role.Player, body, (string)c[2]));
                break;
            case "keys": fighters[(int)c[1]].Input = c[2].ToObject<BodyInput>(); break;
            case "dismiss": arena.Remove(fighters[(int)c[1]]); break;
            case "fight": Fight(Number(c[1])); break;
            default: throw new InvalidDataException("Unknown command " + c[0]);
        }
    }

    void Listen(string type, int skips, int times, JToken reaction)
    {
        int id = removers.Count, heard = 0;
        Action<object[]> hear = fields =>
        {
            Print(new object[] { type, id }.Concat(fields).ToArray());
            int turn = heard++ - skips;
            if (turn < 0 || turn >= times) return;
            foreach (var command in reaction) Run(command);
        };
        var a = role?.Animator;
        Listener<NotifyData> cue = (notify, lateMs) => hear(Row(notify.Name, lateMs, a.Frame));
        Listener<Offset> spot = (at, lateMs) => hear(Row(at.X, at.Y, lateMs));
        Listener<ObjectData> act = (data, lateMs) => hear(Row(data.Id, lateMs));
        switch (type)
        {
            case "notify": On(a, "Notified", cue); break;
            case "rangeStart": On(a, "RangeStarted", cue); break;
            case "rangeEnd": On(a, "RangeEnded", cue); break;
            case "frame": On<int>(a, "FrameEntered", (frame, lateMs) => hear(Row(frame, lateMs, a.Frame))); break;
            case "end": On<AnimationData>(a, "PassEnded", (ended, lateMs) => hear(Row(ended.Name, lateMs, a.Frame))); break;
            case "transition": On<TransitionNames>(role.Graph, "Transitioned", (names, lateMs) => hear(Row(names.From, names.To, lateMs))); break;
            case "land": On<Landing>(body, "Landed", (fall, lateMs) => hear(Row(fall.Height, fall.TimeMs, lateMs))); break;
            case "hazard": On(body, "HazardTouched", spot); break;
            case "fallOff": On(body, "FellOff", spot); break;
            case "tick": On<Body>(body, "Ticked", (ticked, lateMs) => hear(Row(ticked.X, ticked.Y, lateMs))); break;
            case "pickup": On(play, "PickedUp", act); break;
            case "unlock": On(play, "Unlocked", act); break;
            case "checkpoint": On(play, "CheckpointReached", act); break;
            case "spring": On(play, "Sprung", act); break;
            case "door": On(play, "DoorEntered", act); break;
            case "goal": On(play, "GoalReached", act); break;
            case "room": On<string>(play, "RoomEntered", (room, lateMs) => hear(Row(room, lateMs))); break;
            case "respawn":
                On<Respawn>(play, "Respawned", (r, lateMs) => hear(Row(r.Cause == RespawnCause.Fall, r.X, r.Y, r.FromRoom, r.From.X, r.From.Y, lateMs)));
                break;
            case "hit":
                On<Hit>(arena, "HitLanded", (hit, lateMs) => hear(Row(
                    fighters.IndexOf(hit.Attacker), fighters.IndexOf(hit.Target), hit.Box.Name, hit.HurtBox.Name,
                    hit.Damage, hit.HitStopMs, hit.StunMs, hit.IsCombo, lateMs)));
                break;
        }
    }

    static object[] Row(params object[] fields) => fields;

    void On<T>(object source, string name, Listener<T> listener)
    {
        var info = source.GetType().GetEvent(name);
        info.AddEventHandler(source, listener);
        removers.Add(() => info.RemoveEventHandler(source, listener));
    }

    // Through JSON, as a saved game would go.
    static T Copy<T>(T snapshot) => JToken.FromObject(snapshot).ToObject<T>();

    void Save(string what)
    {
        if (what == "animator") role.SavedAnimator = Copy(role.Animator.Save());
        if (what == "graph") role.SavedGraph = Copy(role.Graph.Save());
        if (what == "body") savedBody = Copy(body.Save());
        if (what == "play") savedPlay = Copy(play.Save());
        if (what == "arena") savedArena = Copy(arena.Save());
    }

    void Restore(string what)
    {
        if (what == "animator") role.Animator.Restore(role.SavedAnimator);
        if (what == "graph") role.Graph.Restore(role.SavedGraph);
        if (what == "body") body.Restore(savedBody);
        if (what == "play") play.Restore(savedPlay);
        if (what == "arena") arena.Restore(savedArena);
    }

    void Look(SpriteAnimator a)
    {
        Print("time", a.Animation.Name, a.Frame, a.Ended, a.TimeMs, a.PassMs);
        Print("pose", a.Direction.Name, a.Pose.Image, a.Image.X, a.MotionX, a.MotionY, a.IsRangeOpen("n0"));
        foreach (var box in a.Boxes) Print("box", box.Name, box.X, box.Y, box.Width, box.Height);
        var socket = a.Socket("muzzle");
        if (socket != null) Print("socket", socket.X, socket.Y, socket.Angle);
        if (role.Graph != null) Print("graph", role.Graph.Get("speed"), role.Graph.Transition?.To ?? "");
    }

    void OpenChunks(WorldData index, JToken files)
    {
        Func<string, MapData> load = file =>
        {
            Print("load", file);
            return files[file].ToObject<MapData>();
        };
        map = new ChunkedMap(index, load, (chunk, file) => Print("free", file));
    }

    static void PrintCell(CellKind cell) => Print(
        "cell", cell.HasFlag(CellKind.Blocked), cell.HasFlag(CellKind.OneWay), cell.HasFlag(CellKind.Ladder), cell.HasFlag(CellKind.Hazard),
        cell.HasFlag(CellKind.Partial), cell.HasFlag(CellKind.Unknown));

    void Sweep(double[] path, bool drop, bool follow)
    {
        var box = new Box(path[0], path[1], path[2], path[3]);
        var end = map.Sweep(box, path[4], path[5], drop, follow);
        var trace = map.Trace(box, path[4], path[5], drop, follow);
        Print("swept", end.X, end.Y, end.Landed, end.StoppedX, end.StoppedY, trace.Feet, trace.Lifted, trace.Hazard, trace.Waiting, map.IsKnown(box));
        foreach (var hit in new[] { trace.HitX, trace.HitY }.OfType<Contact>()) Print("contact", hit.Column, hit.Row, hit.X, hit.Y);
    }

    static void Project(MapGrid grid, int x, int y, int width, int height)
    {
        Offset at = new Offset(x / 3.0, y / 3.0), seen = Projection.Project(grid, at), ground = Projection.Unproject(grid, at);
        Print("projected", seen.X, seen.Y, ground.X, ground.Y);
        PrintBox("area", Projection.AreaBox(grid, x, y, width, height));
        Projection.ForEachInDrawOrder(grid, x, y, width, height, (column, row) => PrintBox("tile", Projection.CellBox(grid, column, row)));
    }

    void Move(double deltaMs, BodyInput input)
    {
        var b = body;
        b.Update(deltaMs, input, role?.Player);
        Print("body", b.X, b.Y, b.Vx, b.Vy, b.DrawX, b.DrawY, b.Grounded, b.Climbing, b.Dashing, b.WallSliding, b.OnHazard, b.OffMap, b.Waiting);
    }

    void LookAround()
    {
        Print("in", play.Room, body.X, body.Y);
        foreach (string item in play.Items) Print("item", item);
        foreach (var data in (level ?? rooms[play.Room]).Layers.SelectMany(layer => layer.Objects))
            Print("object", play.IsGone(data), play.OffsetOf(data).X, play.OffsetOf(data).Y);
    }

    void Fight(double deltaMs)
    {
        arena.Update(deltaMs);
        foreach (var f in arena.Fighters) Print("fighter", f.Place.X, f.Place.Y, f.StopMs, f.StunMs, f.StoppedMs, f.Animator.TimeMs);
        Print("next", arena.UntilNextMs);
    }

    void CountAllocations()
    {
        bool heard = false;
        long atStart = GC.GetAllocatedBytesForCurrentThread();
        role.Animator.PassEnded += (animation, lateMs) => role.Animator.Play(animation.Name);
        role.Animator.RangeEnded += (notify, lateMs) => heard |= role.Animator.Socket("muzzle") != null;
        // The first round compiles the code, which allocates.
        RunTicks();
        long before = GC.GetAllocatedBytesForCurrentThread();
        RunTicks();
        long after = GC.GetAllocatedBytesForCurrentThread();
        Print("allocations", after - before, before > atStart, heard);
    }

    void RunTicks()
    {
        for (int tick = 0; tick < 1000; tick++)
        {
            role.Animator.Face(tick % 3 - 1, 1);
            role.Player.Update(16.7);
            map.Sweep(new Box(0, -40, 8, 8), tick, 1000);
            body.Update(16.7, new BodyInput { Move = tick / 30 % 2 * 2 - 1, Jump = tick % 50 == 0 }, role.Player);
        }
    }
}
