namespace Framefall
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using Framefall.Detail;
    using UnityEngine;
    using Object = UnityEngine.Object;

    /// <summary>An exported sprite with the pages, sounds and sprites that it names. The editor keeps one beside each JSON.</summary>
    public sealed class FramefallSpriteAsset : ScriptableObject, IArt
    {
        internal const string Ending = ".sprite.asset";

        [SerializeField, Min(0.001f)] float pixelsPerUnit = 100;
        [SerializeField, HideInInspector] TextAsset json;
        [SerializeField, HideInInspector] string[] fileNames = { };
        [SerializeField, HideInInspector] Object[] files = { };

        // Poses that share an image may differ in pivot.
        readonly Dictionary<PoseData, Sprite> pictures = new();
        [NonSerialized] SpriteData data;

        public SpriteData Data
        {
            get
            {
                if (json == null) throw Check.Error($"The JSON of {name} is gone. Export that sprite again.");
                return data ??= ExportedJson.Read<SpriteData>(json.text, $"{json.name}.json");
            }
        }

        public float PixelsPerUnit => pixelsPerUnit;

        IArt IArt.Find(string sprite) => Linked<FramefallSpriteAsset>(sprite + Ending);

        /// <summary>One of <see cref="Data"/>'s poses, with its pivot and without its flip.</summary>
        public Sprite PictureOf(PoseData pose)
        {
            if (pictures.TryGetValue(pose, out var known) && known != null) return known;
            var image = Data.Images[pose.Image];
            var page = Data.Pages[image.Page];
            var texture = Linked<Texture2D>(page.Image);
            // A platform's import settings may have shrunk it.
            float across = (float)texture.width / page.Width, up = (float)texture.height / page.Height;
            int below = page.Height - image.Y - image.Height;
            var rect = new Rect(image.X * across, below * up, image.Width * across, image.Height * up);
            var pivot = new Vector2(
                (float)(pose.Pivot[0] - image.OffsetX) / image.Width,
                1 - (float)(pose.Pivot[1] - image.OffsetY) / image.Height);
            var picture = Sprite.Create(texture, rect, pivot, pixelsPerUnit * across, 0, SpriteMeshType.FullRect);
            picture.hideFlags = HideFlags.DontSaveInEditor | HideFlags.DontSaveInBuild;
            return pictures[pose] = picture;
        }

        // Our y points down, and Unity's up.
        internal Vector3 ToUnits(double x, double y) => new((float)x / pixelsPerUnit, (float)-y / pixelsPerUnit, 0);

        internal T Linked<T>(string file) where T : Object
        {
            int index = Array.IndexOf(fileNames, file);
            if (index >= 0 && files[index] is T found && found != null) return found;
            throw Check.Error($"{name} lacks {file}. Export that sprite again.");
        }

        // Reads the JSON anew, and finds what it names with `load`. Returns whether that changed what Unity saves.
        internal bool Link(TextAsset source, Func<string, Object> load)
        {
            var before = files.Append(json).ToArray();
            var namedBefore = fileNames;
            json = source;
            data = null;
            pictures.Clear();
            var notifies = Data.Animations.SelectMany(animation => animation.Notifies).ToArray();
            var sprites = Data.Attachments.Select(each => each.Sprite).Concat(notifies.Select(each => each.Effect?.Sprite).OfType<string>());
            fileNames = Data.Pages.Select(page => page.Image)
                .Concat(notifies.Select(each => each.Sound).OfType<string>())
                .Concat(sprites.Select(sprite => sprite + Ending))
                .Distinct().ToArray();
            files = fileNames.Select(load).ToArray();
            return !fileNames.SequenceEqual(namedBefore) || !files.Append(json).SequenceEqual(before);
        }

        void OnValidate() => pictures.Clear();
    }
}
