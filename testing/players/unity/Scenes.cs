// Imports the folder Assets/Game, runs the scene that its argument names, and prints what that gives as JSON.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Framefall;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using UnityEditor;
using UnityEngine;

static class Scenes
{
    const string Folder = "Assets/Game/";

    static void Main(string[] args)
    {
        Project.Import(Directory.GetFiles(Folder));
        var imported = TakeLog();
        var input = JToken.Parse(Console.In.ReadToEnd());
        Console.WriteLine(JsonConvert.SerializeObject(args[0] switch
        {
            "import" => Import(imported),
            "play" => input.Select(Play).ToArray(),
            "inspector" => Inspector(),
            "hitStop" => HitStop(),
            "gunner" => Gunner(),
            "runner" => Runner(),
            "read" => input.Select(text => Read((string)text)).ToArray(),
            _ => Preserved(),
        }));
    }

    static string[] TakeLog()
    {
        var lines = Engine.Log.ToArray();
        Engine.Log.Clear();
        return lines;
    }

    static FramefallSpriteAsset AssetOf(string name) => AssetDatabase.LoadAssetAtPath<FramefallSpriteAsset>($"{Folder}{name}.sprite.asset");

    static FramefallSprite Add(string name)
    {
        var holder = new GameObject(name);
        holder.AddComponent<SpriteRenderer>();
        var sprite = holder.AddComponent<FramefallSprite>();
        sprite.Asset = AssetOf(name);
        return sprite;
    }

    static object Import(string[] first)
    {
        var page = (TextureImporter)AssetImporter.GetAtPath(Folder + "hero-0.png");
        string settings = $"{page.filterMode} {page.textureCompression} {page.npotScale} {page.maxTextureSize} {page.mipmapEnabled}";
        page.filterMode = FilterMode.Bilinear;
        File.WriteAllText(Folder + "hero.json", File.ReadAllText(Folder + "hero.json").Replace("swing.wav", "crackle.wav"));
        Project.Import(new[] { Folder + "hero.json" });
        var second = TakeLog();
        var hero = Add("hero");
        hero.Play("slash1");
        Engine.Frame(0.125f);
        return new { first, settings, second, chosen = $"{page.filterMode}", played = TakeLog() };
    }

    static object Play(JToken script)
    {
        Engine.Objects.Clear();
        Engine.Set(AssetOf("hero"), "pixelsPerUnit", 16f);
        var hero = Add("hero");
        hero.transform.localScale = new Vector3((float)script["scaleX"], 2, 1);
        hero.transform.localRotation = Quaternion.Euler(0, 0, -(float)script["angle"]);
        var notifiedAt = new List<float[]>();
        hero.Notified += (notify, lateMs) => notifiedAt.Add(InPixels(hero.transform.position));
        return script["frames"].Select(frame =>
        {
            notifiedAt = new();
            hero.FlipX = (bool)frame["flipX"];
            hero.SetDirection((string)frame["direction"]);
            if ((string)frame["trigger"] is string trigger) hero.Trigger(trigger);
            Engine.Frame((float)frame["deltaMs"] / 1000);
            var socket = hero.TryGetSocket("hand", out var at, out var way) ? InPixels(at).Concat(new[] { way.x, -way.y }) : null;
            var boxes = hero.Animator.Boxes.Select(hero.WorldRect)
                .Select(box => InPixels(new Vector3(box.x, box.y + box.height, 0)).Concat(new[] { box.width * 16, box.height * 16 }));
            var sounds = TakeLog().OrderBy(line => line, StringComparer.Ordinal);
            return new { pictures = Pictures(), socket, boxes = boxes.ToArray(), notifiedAt, sounds };
        }).ToArray();
    }

    static float[] InPixels(Vector3 point) => new[] { point.x * 16, -point.y * 16 };

    // The hero's, then each effect's, bottom first: its part of its page, and where three corners of that are drawn.
    static object[] Pictures() => Engine.All<SpriteRenderer>().Where(each => each.enabled)
        .GroupBy(each => each.transform.parent ?? each.transform)
        .SelectMany(group => group.OrderBy(each => each.sortingOrder))
        .Select(shown =>
        {
            var (sprite, rect) = (shown.sprite, shown.sprite.rect);
            float[] Corner(float x, float y) => InPixels(shown.transform.TransformPoint(
                new Vector3((x - sprite.pivot.x) * (shown.flipX ? -1 : 1), y - sprite.pivot.y, 0) / sprite.pixelsPerUnit));
            return new
            {
                page = sprite.texture.name,
                rect = new[] { rect.x, sprite.texture.height - rect.y - rect.height, rect.width, rect.height },
                corners = new[] { Corner(0, rect.height), Corner(rect.width, rect.height), Corner(0, 0) },
            };
        }).ToArray<object>();

    static object Inspector()
    {
        var hero = Add("hero");
        Engine.Set(hero, "startAnimation", "slash1");
        Engine.Set(hero, "startDirection", "left");
        foreach (string name in new[] { "swing", "cancel", "swung" })
        {
            var events = new NotifyEvents { name = name };
            events.onFire.AddListener(() => Debug.Log(name));
            events.onRangeEnd.AddListener(() => Debug.Log($"{name} ends"));
            hero.notifies.Add(events);
        }
        hero.onEnd.AddListener(name => Debug.Log($"{name} ends"));
        Engine.IsPlaying = false;
        Engine.Frame(1);
        var edited = new { pictures = Pictures().Length, objects = Engine.Objects.Count, hero.GetComponent<SpriteRenderer>().flipX, log = TakeLog() };
        Engine.IsPlaying = true;
        Engine.Frame(1);
        var lagged = TakeLog();
        hero.Play("slash2");
        Engine.Frame(0.25f);
        TakeLog();
        UnityEngine.Object.Destroy(hero.gameObject);
        Engine.Frame(0);
        Engine.Frame(1);
        return new { edited, lagged, destroyed = TakeLog(), left = Engine.Objects.Select(each => each.name) };
    }

    // Whether the picture has changed in each frame of 1/16 s, of which the first three are in a hit-stop. Only the gem blinks.
    static object HitStop()
    {
        var hero = Add("hero");
        hero.keepsTime = false;
        var arena = new Arena();
        var fighter = arena.Add(hero.Player);
        Engine.Frame(0);
        fighter.StopMs = 3 * 62.5;
        return Enumerable.Range(0, 5).Select(_ =>
        {
            string before = JsonConvert.SerializeObject(Pictures());
            arena.Update(62.5);
            Engine.Frame(0.0625f);
            return JsonConvert.SerializeObject(Pictures()) != before;
        }).ToArray();
    }

    static object Gunner()
    {
        var tank = Add("tank");
        var gunner = tank.gameObject.AddComponent<Gunner>();
        Engine.Send(gunner, "Awake");
        gunner.target = new GameObject("target").transform;
        foreach (float x in new[] { 5, -5 })
        {
            gunner.target.position = new Vector3(x, 0, 0);
            gunner.Fire();
            Engine.Frame(1);
        }
        return TakeLog().Append(tank.Animator.Animation.Name);
    }

    static object Runner()
    {
        var hero = Add("hero");
        var runner = hero.gameObject.AddComponent<Runner>();
        runner.map = AssetDatabase.LoadAssetAtPath<TextAsset>(Folder + "cave.json");
        Engine.Send(runner, "Awake");
        for (int frame = 0; frame < 128; frame++)
        {
            runner.keys = new BodyInput { Move = 1, Jump = frame >= 64 };
            Engine.Frame(1f / 64);
        }
        return new[] { hero.transform.position.x * 100, -hero.transform.position.y * 100 };
    }

    // Ours and Newtonsoft's, or else our error.
    static object Read(string text)
    {
        object[] Both<T>() => new object[] { ExportedJson.Read<T>(text, "a.json"), JsonConvert.DeserializeObject<T>(text) };
        try
        {
            return text.Contains("framefall.sprite") ? Both<SpriteData>() : text.Contains("framefall.rooms") ? Both<RoomsData>() :
                text.Contains("framefall.world") ? Both<WorldData>() : Both<MapData>();
        }
        catch (ArgumentException error) { return error.Message; }
    }

    // For each class that loading an export makes.
    static object Preserved()
    {
        var found = new HashSet<Type>();
        void Visit(Type type)
        {
            foreach (var item in type.IsArray ? new[] { type.GetElementType() } : type.GenericTypeArguments) Visit(item);
            if (type.IsArray || type.Namespace != "Framefall" || !found.Add(type)) return;
            foreach (var field in type.GetFields()) Visit(field.FieldType);
        }
        foreach (var root in new[] { typeof(SpriteData), typeof(MapData), typeof(RoomsData), typeof(WorldData) }) Visit(root);
        return found.Where(type => type.IsClass)
            .ToDictionary(type => type.Name, type => type.CustomAttributes.Any(each => each.AttributeType.Name == "PreserveAttribute"));
    }
}
