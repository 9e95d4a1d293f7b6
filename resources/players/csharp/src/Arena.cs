namespace Framefall
{
    using System;
    using System.Collections.Generic;
    using System.Linq;
    using Framefall.Detail;
    using static Framefall.Detail.Numbers;

    public struct Hit
    {
        public Fighter Attacker, Target;
        public BoxData Box, HurtBox;
        /// <summary>From the hit box's payload, or zero.</summary>
        public double Damage, HitStopMs, StunMs;
        /// <summary>The target was still stunned.</summary>
        public bool IsCombo;
    }

    public sealed class ArenaSnapshot
    {
        public FighterSnapshot[] Fighters;
    }

    /// <summary>
    /// Keeps time for several players, and tests their hit boxes against each other's hurt boxes whenever either enters a
    /// frame. It stops them all at each such moment, so the hits are the same however time is cut.
    /// </summary>
    public sealed class Arena
    {
        const int MaxRoundsAtOneInstant = 1000;

        readonly Dispatcher dispatcher = new Dispatcher();
        readonly Channel<Hit> hitLanded;
        // Those of this instant, and how many of them have landed.
        readonly List<Hit> hits = new List<Hit>();
        int landed;
        // Replaced, never changed, so that fighters may come and go during an update.
        Fighter[] fighters = { };

        public Arena()
        {
            hitLanded = new Channel<Hit>(dispatcher);
        }

        public event Listener<Hit> HitLanded { add { hitLanded.Add(value); } remove { hitLanded.Remove(value); } }

        public IReadOnlyList<Fighter> Fighters => fighters;

        /// <summary>How long until any of them enters a frame, ticks its body or leaves hit-stop. Infinite if none ever will.</summary>
        public double UntilNextMs
        {
            get
            {
                // Not its own, whose piece is in use while a listener asks.
                var piece = new Dispatcher { PieceMs = Infinity };
                foreach (var fighter in fighters) fighter.ShortenPiece(piece);
                return piece.PieceMs;
            }
        }

        /// <summary>From now on, update the arena in place of that player.</summary>
        public Fighter Add(SpritePlayer player, Offset place = default(Offset), string team = null) => Add(new Fighter(player, place, null, team));

        /// <summary>The body is updated too, and moved through the sweep.</summary>
        public Fighter Add(SpritePlayer player, Body body, string team = null) => Add(new Fighter(player, default(Offset), body, team));

        public void Remove(Fighter fighter)
        {
            int index = Array.IndexOf(fighters, fighter);
            if (index < 0) return;
            fighter.Animator.OnEnter = null;
            fighters = Array.FindAll(fighters, other => other != fighter);
            foreach (var other in fighters) other.ForgetFighter(index);
        }

        public void Update(double deltaMs)
        {
            dispatcher.BeginUpdate(deltaMs);
            ForgetHits();
            for (int rounds = 0; rounds < MaxRoundsAtOneInstant; rounds++)
            {
                dispatcher.PieceMs = Infinity;
                foreach (var fighter in fighters) fighter.ShortenPiece(dispatcher);
                if (dispatcher.LateMs == 0 && dispatcher.PieceMs > 0)
                {
                    dispatcher.Rethrow();
                    return;
                }
                dispatcher.PieceMs = Min(dispatcher.PieceMs, dispatcher.LateMs);
                if (dispatcher.PieceMs > 0)
                {
                    rounds = 0;
                    ForgetHits();
                }
                dispatcher.LateMs -= dispatcher.PieceMs;
                foreach (var fighter in fighters) fighter.Advance(dispatcher);
                FindHits();
                LandHits();
            }
            throw new InvalidOperationException($"Listeners kept fighters busy {MaxRoundsAtOneInstant} times with no time passing.");
        }

        /// <summary>With every fighter's player and body in it.</summary>
        public ArenaSnapshot Save()
        {
            dispatcher.RefuseInListener("Save");
            return new ArenaSnapshot { Fighters = Array.ConvertAll(fighters, fighter => fighter.Save()) };
        }

        /// <summary>Into an arena that has such fighters, in the same order.</summary>
        public void Restore(ArenaSnapshot snapshot)
        {
            dispatcher.RefuseInListener("Restore");
            if (snapshot.Fighters.Length != fighters.Length)
                throw Check.Error($"The state has {snapshot.Fighters.Length} fighters, and this arena has {fighters.Length}.");
            for (int at = 0; at < fighters.Length; at++) fighters[at].Restore(snapshot.Fighters[at]);
        }

        Fighter Add(Fighter fighter)
        {
            if (fighter.Animator.OnEnter != null)
                throw new InvalidOperationException($"That \"{fighter.Animator.Sprite.Name}\" is in an arena already.");
            fighter.Animator.OnEnter = fighter.NoteFrame;
            fighters = fighters.Concat(new[] { fighter }).ToArray();
            return fighter;
        }

        void FindHits()
        {
            if (!Array.Exists(fighters, fighter => fighter.EnteredCount > 0)) return;
            foreach (var attacker in fighters)
            {
                for (int entry = 0; entry < attacker.EnteredCount; entry++) Swing(attacker, attacker.Enter(entry));
                if (attacker.EnteredCount == 0) Swing(attacker, attacker.Animator.Boxes);
            }
            foreach (var each in fighters) each.ForgetEntries();
        }

        void Swing(Fighter attacker, BoxData[] boxes)
        {
            foreach (var box in boxes)
            {
                for (int at = 0; box.Role == "hit" && at < fighters.Length; at++)
                {
                    var target = fighters[at];
                    if (target == attacker || attacker.EnteredCount + target.EnteredCount == 0) continue;
                    if (attacker.Team != null && attacker.Team == target.Team) continue;
                    var hurtBox = HurtBoxUnder(box, attacker, target);
                    if (hurtBox != null && attacker.Strike(box.Name, at)) AddHit(attacker, target, box, hurtBox);
                }
            }
        }

        // Once in an instant, or two whose answer to a hit begins with a hit box would trade blows for ever.
        void AddHit(Fighter attacker, Fighter target, BoxData box, BoxData hurtBox)
        {
            foreach (var hit in hits)
                if (hit.Attacker == attacker && hit.Target == target && hit.Box.Name == box.Name) return;
            hits.Add(new Hit
            {
                Attacker = attacker, Target = target, Box = box, HurtBox = hurtBox, IsCombo = target.StunMs > 0,
                Damage = NumberAt(box, "damage"), HitStopMs = NumberAt(box, "hitStopMs"), StunMs = NumberAt(box, "stunMs"),
            });
        }

        void ForgetHits()
        {
            if (landed > 0) hits.Clear();
            landed = 0;
        }

        // All are found before any lands, so two that strike at once both hit.
        void LandHits()
        {
            int first = landed;
            for (; landed < hits.Count; landed++)
            {
                var hit = hits[landed];
                hit.Attacker.StopMs = Max(hit.Attacker.StopMs, hit.HitStopMs);
                hit.Target.StopMs = Max(hit.Target.StopMs, hit.HitStopMs);
                hit.Target.StunMs = Max(hit.Target.StunMs, hit.StunMs);
            }
            for (int at = first; at < landed; at++) hitLanded.Emit(hits[at]);
        }

        static BoxData HurtBoxUnder(BoxData box, Fighter attacker, Fighter target)
        {
            foreach (var other in target.Animator.Boxes)
                if (other.Role == "hurt" && Fighter.Overlaps(box, attacker.Place, other, target.Place)) return other;
            return null;
        }

        static double NumberAt(BoxData box, string key)
        {
            object value;
            return box.Payload != null && box.Payload.TryGetValue(key, out value) ? Json.Number(value) ?? 0 : 0;
        }
    }
}
