// A stand-in for the part of UnityEditor that the package uses. `Project` imports files as Unity does by default.

using System;
using System.Buffers.Binary;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using UnityEditor;
using UnityEngine;
using Object = UnityEngine.Object;

public static class Project
{
    internal static readonly Dictionary<string, Object> Assets = new();
    internal static readonly Dictionary<string, TextureImporter> Importers = new();
    internal static readonly List<string> Due = new();
    internal static readonly HashSet<Object> Dirty = new();

    // Until the postprocessors cause no more imports.
    public static void Import(IEnumerable<string> paths)
    {
        foreach (string path in paths) ImportFile(path);
        for (int round = 0; Due.Count > 0; round++)
        {
            if (round > 4) throw new InvalidOperationException("The import never ends.");
            string[] imported = Due.ToArray(), none = { };
            Due.Clear();
            foreach (var type in typeof(Project).Assembly.GetTypes().Where(type => type.BaseType == typeof(AssetPostprocessor)))
                type.GetMethod("OnPostprocessAllAssets", BindingFlags.Static | BindingFlags.NonPublic).Invoke(null, new[] { imported, none, none, none });
        }
    }

    internal static void ImportFile(string path)
    {
        Due.Add(path);
        byte[] bytes = File.ReadAllBytes(path);
        if (path.EndsWith(".json")) Kept<TextAsset>(path).text = File.ReadAllText(path);
        if (path.EndsWith(".wav")) Kept<AudioClip>(path).length = (bytes.Length - 44f) / BitConverter.ToInt32(bytes, 28);
        if (!path.EndsWith(".png")) return;
        Importers.TryAdd(path, new TextureImporter { Path = path });
        int Side(int at)
        {
            int side = BinaryPrimitives.ReadInt32BigEndian(bytes.AsSpan(at));
            return Importers[path].npotScale == TextureImporterNPOTScale.None ? side : 1 << (int)Math.Round(Math.Log(side, 2));
        }
        (Kept<Texture2D>(path).width, Kept<Texture2D>(path).height) = (Side(16), Side(20));
    }

    static T Kept<T>(string path) where T : Object, new()
    {
        Assets.TryAdd(path, new T { name = Path.GetFileNameWithoutExtension(path) });
        return (T)Assets[path];
    }
}

namespace UnityEditor
{
    public static class AssetDatabase
    {
        public static Object LoadMainAssetAtPath(string assetPath) => Project.Assets.GetValueOrDefault(assetPath);
        public static T LoadAssetAtPath<T>(string assetPath) where T : Object => LoadMainAssetAtPath(assetPath) as T;

        public static void CreateAsset(Object asset, string path)
        {
            asset.name = Path.GetFileNameWithoutExtension(path);
            Project.Assets[path] = asset;
            File.WriteAllText(path, "");
            Project.Due.Add(path);
        }

        public static void SaveAssetIfDirty(Object obj)
        {
            if (!Project.Dirty.Remove(obj)) return;
            Engine.Log.Add($"saved {obj.name}");
            Project.Due.Add(Project.Assets.Single(pair => pair.Value == obj).Key);
        }
    }

    public class AssetImporter : Object
    {
        internal string Path;
        public static AssetImporter GetAtPath(string path) => Project.Importers.GetValueOrDefault(path);
        public void SaveAndReimport() => Project.ImportFile(Path);
    }

    public sealed class TextureImporter : AssetImporter
    {
        public int maxTextureSize { get; set; } = 2048;
        public TextureImporterNPOTScale npotScale { get; set; } = TextureImporterNPOTScale.ToNearest;
        public TextureImporterCompression textureCompression { get; set; } = TextureImporterCompression.Compressed;
        public FilterMode filterMode { get; set; } = FilterMode.Bilinear;
        public TextureWrapMode wrapMode { get; set; }
        public bool mipmapEnabled { get; set; } = true;
        public bool alphaIsTransparency { get; set; }
    }

    public static class EditorUtility { public static void SetDirty(Object target) => Project.Dirty.Add(target); }
    public class AssetPostprocessor { }
    public enum TextureImporterNPOTScale { None, ToNearest }
    public enum TextureImporterCompression { Uncompressed, Compressed }
}
