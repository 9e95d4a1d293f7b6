namespace Framefall.Detail
{
    using UnityEngine;

    // One pass of an animation, which then destroys itself.
    [AddComponentMenu("")]
    sealed class FramefallEffect : MonoBehaviour
    {
        SpriteActor actor;
        Puppet puppet;
        int spawnedInFrame;

        public void Begin(Spawn spawn, Puppet shows)
        {
            puppet = shows;
            spawnedInFrame = Time.frameCount;
            actor = new SpriteActor(spawn.Art, puppet, puppet.Move, spawn.Lineage);
            var animator = actor.Animator;
            animator.PassEnded += (_, _) =>
            {
                animator.Stop();
                animator.Paused = true;
                Destroy(gameObject);
            };
            animator.FlipX = spawn.Placement.IsMirrored;
            animator.SetDirection(spawn.First.Direction.Name);
            animator.Play(spawn.First.Animation.Name);
            Advance(spawn.LateMs);
        }

        void Update()
        {
            // `LateMs` stood for its share of that frame.
            if (Time.frameCount != spawnedInFrame) Advance(Time.deltaTime * 1000.0);
        }

        void Advance(double deltaMs)
        {
            actor.Update(deltaMs);
            puppet.Show(actor);
        }
    }
}
