namespace Framefall.Detail
{
    using System;
    using System.IO;
    using System.Linq;
    using UnityEditor;
    using UnityEngine;
    using Object = UnityEngine.Object;

    // Keeps a FramefallSpriteAsset beside each sprite of an export folder, and sets its pages to be imported as they are.
    // It has no OnPreprocessTexture, which would make Unity import every texture of the project again.
    sealed class ExportImporter : AssetPostprocessor
    {
        const string ManifestName = "framefall.manifest.json";
        const int LargestPage = 16384;

        public sealed class Manifest
        {
            public Entry[] Exports = { };
        }

        public sealed class Entry
        {
            public string Kind = "", Data = "";
        }

        static void OnPostprocessAllAssets(string[] imported, string[] deleted, string[] moved, string[] movedFrom)
        {
            var changed = imported.Concat(moved).Where(path => !path.EndsWith(FramefallSpriteAsset.Ending, StringComparison.Ordinal));
            foreach (string folder in changed.Select(path => path[..(path.LastIndexOf('/') + 1)]).Distinct())
                if (File.Exists(folder + ManifestName)) Reporting(() => LinkFolder(folder));
        }

        static void LinkFolder(string folder)
        {
            var manifest = ExportedJson.Read<Manifest>(File.ReadAllText(folder + ManifestName), folder + ManifestName);
            var sprites = manifest.Exports.Where(entry => entry.Kind == "sprite" && entry.Data != "").Select(entry => entry.Data);
            foreach (string file in sprites.Distinct()) Reporting(() => LinkSprite(folder, file));
        }

        static void LinkSprite(string folder, string file)
        {
            var json = AssetDatabase.LoadAssetAtPath<TextAsset>(folder + file);
            // An export lists its files before it writes them, and this runs again when they arrive.
            if (json == null) return;
            var asset = AssetAt(folder + Path.GetFileNameWithoutExtension(file) + FramefallSpriteAsset.Ending);
            if (asset.Link(json, name => Load(folder + name)))
            {
                EditorUtility.SetDirty(asset);
                AssetDatabase.SaveAssetIfDirty(asset);
            }
            foreach (var page in asset.Data.Pages) KeepPixels(folder + page.Image);
        }

        static Object Load(string path) =>
            path.EndsWith(FramefallSpriteAsset.Ending, StringComparison.Ordinal) ? AssetAt(path) : AssetDatabase.LoadMainAssetAtPath(path);

        static FramefallSpriteAsset AssetAt(string path)
        {
            var asset = AssetDatabase.LoadAssetAtPath<FramefallSpriteAsset>(path);
            if (asset != null) return asset;
            // CreateAsset would replace it.
            if (File.Exists(path)) throw Check.Error($"{path} is in the way of a Framefall sprite. Move it.");
            asset = ScriptableObject.CreateInstance<FramefallSpriteAsset>();
            AssetDatabase.CreateAsset(asset, path);
            return asset;
        }

        // Only once, which the size shows, so that a game may then choose smoothing or compression.
        static void KeepPixels(string path)
        {
            if (AssetImporter.GetAtPath(path) is not TextureImporter importer || importer.maxTextureSize == LargestPage) return;
            importer.maxTextureSize = LargestPage;
            importer.npotScale = TextureImporterNPOTScale.None;
            importer.textureCompression = TextureImporterCompression.Uncompressed;
            importer.filterMode = FilterMode.Point;
            importer.wrapMode = TextureWrapMode.Clamp;
            importer.mipmapEnabled = false;
            importer.alphaIsTransparency = true;
            importer.SaveAndReimport();
        }

        // One bad file does not stop the others.
        static void Reporting(Action work)
        {
            try { work(); }
            catch (ArgumentException error) { Debug.LogError(error.Message); }
        }
    }
}
