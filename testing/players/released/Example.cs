using System;
using System.IO;
using Framefall;
using Newtonsoft.Json;

static class Example
{
    static void Main()
    {
        var sprite = JsonConvert.DeserializeObject<SpriteData>(File.ReadAllText("tank.json"));
        var tank = new SpriteAnimator(sprite);
        tank.Notified += (notify, lateMs) =>
        {
            if (notify.Name != "shell") return;
            SocketData muzzle = tank.Socket("muzzle");
            Console.WriteLine($"shell at {muzzle.X},{muzzle.Y}, damage {notify.Payload["damage"]}, {lateMs} ms late");
        };
        tank.PassEnded += (animation, lateMs) => tank.Play("idle", restart: false);
        tank.Play("fire");
        tank.Update(1000); // A lag spike loses nothing.

        ImageData image = tank.Image; // Draw this rectangle of its page, this far from the tank.
        double[] pivot = tank.Pose.Pivot;
        Console.WriteLine($"draw {sprite.Pages[image.Page].Image} at {image.OffsetX - pivot[0]},{image.OffsetY - pivot[1]}");

        var level = JsonConvert.DeserializeObject<MapData>(File.ReadAllText("cave.json"));
        var cave = new TileMap(level, Slopes.AsFullTiles);
        SweepResult fall = cave.Sweep(new Box(level.Spawn.X - 6, level.Spawn.Y - 24, 12, 24), 0, 1e9);
        if (fall.Landed) Console.WriteLine($"landed at {fall.Y + 24}");
    }
}
