// A stand-in for the part of UnityEngine that the package uses, in two dimensions. Its public members are declared as in
// Unity's Scripting API. `Engine` is its game loop, and the test's way in.

using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;

public static class Engine
{
    public static readonly List<GameObject> Objects = new();
    public static readonly List<string> Log = new();
    public static bool IsPlaying = true;
    internal static readonly List<GameObject> Doomed = new();

    public static IEnumerable<T> All<T>() => Objects.SelectMany(each => each.Components).OfType<T>();

    public static void Frame(float seconds)
    {
        Time.deltaTime = seconds;
        Time.frameCount++;
        foreach (var source in All<AudioSource>()) source.time += seconds;
        // Those that are made meanwhile are updated too, as Unity may.
        for (int index = 0; index < Objects.Count; index++) Send(Objects[index], "Update");
        foreach (var each in Objects.ToArray()) Send(each, "LateUpdate");
        for (int index = 0; index < Doomed.Count; index++) Remove(Doomed[index]);
        Doomed.Clear();
    }

    // As the Inspector does.
    public static void Set(object target, string field, object value) =>
        target.GetType().GetField(field, BindingFlags.Instance | BindingFlags.NonPublic).SetValue(target, value);

    public static void Send(Component target, string message) =>
        target.GetType().GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic)?.CreateDelegate(typeof(Action), target).DynamicInvoke();

    static void Send(GameObject target, string message) => target.Components.ForEach(each => Send(each, message));

    static void Remove(GameObject gone)
    {
        if (!Objects.Remove(gone)) return;
        Send(gone, "OnDestroy");
        foreach (var child in Objects.FindAll(each => each.transform.parent == gone.transform)) Remove(child);
    }
}

namespace UnityEngine
{
    public class Object
    {
        public string name { get; set; }
        public HideFlags hideFlags { get; set; }
        public static void Destroy(Object obj) => Engine.Doomed.Add((GameObject)obj);
        public static void DontDestroyOnLoad(Object target) { }
    }

    public sealed class GameObject : Object
    {
        internal readonly List<Component> Components = new();

        public GameObject(string name)
        {
            this.name = name;
            transform = AddComponent<Transform>();
            Engine.Objects.Add(this);
        }

        public Transform transform { get; }
        public int layer { get; set; }

        public T AddComponent<T>() where T : Component
        {
            var added = (T)Activator.CreateInstance(typeof(T), true);
            added.gameObject = this;
            added.name = name;
            Components.Add(added);
            return added;
        }
    }

    public class Component : Object
    {
        public GameObject gameObject { get; internal set; }
        public Transform transform => gameObject.transform;
        public T GetComponent<T>() => gameObject.Components.OfType<T>().FirstOrDefault();
    }

    public class Transform : Component
    {
        public Transform parent { get; private set; }
        public Vector3 localPosition { get; set; }
        public Quaternion localRotation { get; set; }
        public Vector3 localScale { get; set; } = new(1, 1, 1);

        public Vector3 position
        {
            get => parent?.TransformPoint(localPosition) ?? localPosition;
            set => localPosition = parent == null ? value : throw new NotSupportedException();
        }

        public Vector3 TransformPoint(Vector3 position) => this.position + TransformVector(position);

        public Vector3 TransformVector(Vector3 vector)
        {
            var (sin, cos) = (MathF.Sin(localRotation.Radians), MathF.Cos(localRotation.Radians));
            var (x, y) = (vector.x * localScale.x, vector.y * localScale.y);
            var turned = new Vector3(cos * x - sin * y, sin * x + cos * y, 0);
            return parent?.TransformVector(turned) ?? turned;
        }

        public void SetParent(Transform parent, bool worldPositionStays)
        {
            if (worldPositionStays)
            {
                Vector3 right = TransformVector(new(1, 0, 0)), up = TransformVector(new(0, 1, 0));
                localPosition = position;
                localRotation = new Quaternion { Radians = MathF.Atan2(-up.x, up.y) };
                localScale = new((right.x * up.y - right.y * up.x) / up.magnitude, up.magnitude, 1);
            }
            this.parent = parent;
        }
    }

    public struct Vector2
    {
        public float x, y;
        public Vector2(float x, float y) => (this.x, this.y) = (x, y);
        public static implicit operator Vector2(Vector3 v) => new(v.x, v.y);
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
        public float magnitude => MathF.Sqrt(x * x + y * y + z * z);
        public Vector3 normalized => this / magnitude;
        public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.x + b.x, a.y + b.y, a.z + b.z);
        public static Vector3 operator -(Vector3 a, Vector3 b) => new(a.x - b.x, a.y - b.y, a.z - b.z);
        public static Vector3 operator /(Vector3 a, float d) => new(a.x / d, a.y / d, a.z / d);
        public override string ToString() => FormattableString.Invariant($"({Math.Round(x, 2) + 0.0:F2}, {Math.Round(y, 2) + 0.0:F2})");
    }

    public struct Quaternion
    {
        internal float Radians;
        public static Quaternion Euler(float x, float y, float z) => new() { Radians = z * MathF.PI / 180 };
    }

    public struct Rect
    {
        public Rect(float x, float y, float width, float height) => (this.x, this.y, this.width, this.height) = (x, y, width, height);
        public float x { get; }
        public float y { get; }
        public float width { get; }
        public float height { get; }
    }

    public sealed class Sprite : Object
    {
        public Texture2D texture { get; private set; }
        public Rect rect { get; private set; }
        // In pixels, though Create takes it as a fraction.
        public Vector2 pivot { get; private set; }
        public float pixelsPerUnit { get; private set; }

        public static Sprite Create(Texture2D texture, Rect rect, Vector2 pivot, float pixelsPerUnit, uint extrude, SpriteMeshType meshType)
        {
            if (rect.x < 0 || rect.y < 0 || rect.x + rect.width > texture.width || rect.y + rect.height > texture.height)
                throw new ArgumentException("The rectangle is outside the texture.");
            return new() { texture = texture, rect = rect, pivot = new(pivot.x * rect.width, pivot.y * rect.height), pixelsPerUnit = pixelsPerUnit };
        }
    }

    public sealed class SpriteRenderer : Component
    {
        public bool enabled { get; set; } = true;
        public Sprite sprite { get; set; }
        public bool flipX { get; set; }
        public Color color { get; set; }
        public Material sharedMaterial { get; set; }
        public int sortingLayerID { get; set; }
        public int sortingOrder { get; set; }
    }

    public sealed class AudioSource : Component
    {
        public AudioClip clip { get; set; }
        public float volume { get; set; }
        public float time { get; set; }
        public Audio.AudioMixerGroup outputAudioMixerGroup { get; set; }
        public bool isPlaying => time < clip.length;
        public void Play() => Engine.Log.Add($"{clip.name} from {MathF.Floor(time * 1000 + 0.01f)} ms");
    }

    public static class Time
    {
        public static float deltaTime { get; internal set; }
        public static int frameCount { get; internal set; }
    }

    public static class Debug
    {
        public static void Log(object message) => Engine.Log.Add($"{message}");
        public static void LogError(object message, Object context = null) => Log($"error: {message}");
    }

    public static class Application { public static bool IsPlaying(Object obj) => Engine.IsPlaying; }
    public class MonoBehaviour : Component { }
    public class ScriptableObject : Object { public static T CreateInstance<T>() where T : ScriptableObject => Activator.CreateInstance<T>(); }
    public class TextAsset : Object { public string text { get; set; } }
    public sealed class AudioClip : Object { public float length { get; set; } }
    public sealed class Texture2D : Object { public int width { get; set; } public int height { get; set; } }
    public class Material : Object { }
    public struct Color { }
    public enum SpriteMeshType { FullRect, Tight }
    public enum FilterMode { Point, Bilinear }
    public enum TextureWrapMode { Repeat, Clamp }
    [Flags] public enum HideFlags { DontSaveInEditor = 4, DontSaveInBuild = 16 }
    public sealed class SerializeField : Attribute { }
    public sealed class HideInInspector : Attribute { }
    public sealed class ExecuteAlways : Attribute { }
    public sealed class DisallowMultipleComponent : Attribute { }
    public sealed class RequireComponent : Attribute { public RequireComponent(Type requiredComponent) { } }
    public sealed class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
    public sealed class DelayedAttribute : Attribute { }
    public sealed class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
    public sealed class MinAttribute : Attribute { public MinAttribute(float min) { } }
    public sealed class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }
}

namespace UnityEngine.Audio
{
    public class AudioMixerGroup : Object { }
}

namespace UnityEngine.Events
{
    public delegate void UnityAction();
    public delegate void UnityAction<T0>(T0 arg0);

    public class UnityEvent
    {
        UnityAction calls;
        public void AddListener(UnityAction call) => calls += call;
        public void Invoke() => calls?.Invoke();
    }

    public class UnityEvent<T0>
    {
        UnityAction<T0> calls;
        public void AddListener(UnityAction<T0> call) => calls += call;
        public void Invoke(T0 arg0) => calls?.Invoke(arg0);
    }
}
