namespace Framefall
{
    using System;
    using UnityEngine;
    using UnityEngine.Audio;

    /// <summary>How a sprite's sounds are played, and those of its attachments and effects.</summary>
    [Serializable]
    public sealed class SoundSettings
    {
        [Range(0, 1)] public float volume = 1;
        public AudioMixerGroup output;
    }
}

namespace Framefall.Detail
{
    using System.Collections.Generic;
    using UnityEngine;

    // Its sources are on an object of their own, so that a sound outlives what played it.
    static class Speaker
    {
        static readonly List<AudioSource> Sources = new();
        static GameObject holder;

        // From `lateMs` into it, so that it is heard in time with its frame. PlayOneShot cannot do that.
        public static void Play(AudioClip clip, SoundSettings settings, double lateMs)
        {
            float lateSeconds = (float)(lateMs / 1000);
            if (lateSeconds >= clip.length) return;
            if (holder == null)
            {
                holder = new GameObject("Framefall sounds");
                Object.DontDestroyOnLoad(holder);
                Sources.Clear();
            }
            var source = Sources.Find(each => !each.isPlaying);
            if (source == null) Sources.Add(source = holder.AddComponent<AudioSource>());
            source.clip = clip;
            source.volume = settings.volume;
            source.outputAudioMixerGroup = settings.output;
            source.time = lateSeconds;
            source.Play();
        }
    }
}
