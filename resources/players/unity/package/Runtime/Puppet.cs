namespace Framefall.Detail
{
    using System.Collections.Generic;
    using UnityEngine;

    // Shows an actor on a SpriteRenderer, with a child for each attachment, and makes its sounds and effects.
    sealed class Puppet : IRigHost
    {
        public readonly SpriteRenderer Renderer;

        readonly FramefallSpriteAsset asset;
        readonly SoundSettings sounds;
        readonly List<Layer> layers = new();
        readonly List<SpriteRenderer> children = new();

        public Puppet(SpriteRenderer renderer, FramefallSpriteAsset asset, SoundSettings sounds)
        {
            Renderer = renderer;
            this.asset = asset;
            this.sounds = sounds;
        }

        // Along its own axes.
        public void Move(Offset pixels) => Renderer.transform.position += Renderer.transform.TransformVector(asset.ToUnits(pixels.X, pixels.Y));

        public void Show(SpriteActor actor)
        {
            int own = actor.GetLayers(layers), used = 0;
            for (int index = 0; index < layers.Count; index++)
            {
                var layer = layers[index];
                var art = (FramefallSpriteAsset)layer.Art;
                var shows = Renderer;
                if (index != own)
                {
                    if (used == children.Count) children.Add(NewChild("Attachment"));
                    shows = children[used++];
                    Arrange(shows, art, layer.Placement, index - own);
                }
                shows.sprite = art.PictureOf(layer.Pose);
                shows.flipX = layer.Pose.FlipX != layer.Placement.IsMirrored;
            }
            for (; used < children.Count; used++) children[used].enabled = false;
        }

        public void RemoveChildren()
        {
            foreach (var child in children)
                if (child != null) Object.Destroy(child.gameObject);
            children.Clear();
        }

        public void PlaySound(IArt holder, string sound, double lateMs) =>
            Speaker.Play(((FramefallSpriteAsset)holder).Linked<AudioClip>(sound), sounds, lateMs);

        public void StartEffect(Spawn spawn)
        {
            var art = (FramefallSpriteAsset)spawn.Art;
            var shows = NewChild(art.Data.Name);
            // Beyond every attachment, so that it does not share an order with one.
            int steps = layers.Count + 1;
            Arrange(shows, art, spawn.Placement, spawn.IsBehind ? -steps : steps);
            // It stays where it was spawned, and may outlive its holder.
            shows.transform.SetParent(null, true);
            shows.gameObject.AddComponent<FramefallEffect>().Begin(spawn, new Puppet(shows, art, sounds));
        }

        SpriteRenderer NewChild(string name)
        {
            var child = new GameObject(name) { layer = Renderer.gameObject.layer };
            child.transform.SetParent(Renderer.transform, false);
            return child.AddComponent<SpriteRenderer>();
        }

        void Arrange(SpriteRenderer child, FramefallSpriteAsset art, Placement placement, int stepsAbove)
        {
            child.transform.localPosition = asset.ToUnits(placement.X, placement.Y);
            child.transform.localRotation = Quaternion.Euler(0, 0, (float)-placement.Angle);
            // Its pixels are as large as its holder's, as they are in the editor.
            float scale = art.PixelsPerUnit / asset.PixelsPerUnit;
            child.transform.localScale = new Vector3(scale, scale, 1);
            child.enabled = Renderer.enabled;
            child.color = Renderer.color;
            child.sharedMaterial = Renderer.sharedMaterial;
            child.sortingLayerID = Renderer.sortingLayerID;
            child.sortingOrder = Renderer.sortingOrder + stepsAbove;
        }
    }
}
