namespace Framefall.Detail
{
    using System;
    using System.Collections.Generic;
    using System.Linq;

    // What has been picked up and unlocked. It never changes.
    sealed class Progress
    {
        public static readonly Progress None = new Progress(new Actor[0], new string[0]);

        // The pickups that were taken and the locks that were opened, in that order.
        public readonly Actor[] Used;
        public readonly string[] Items;

        public Progress(IEnumerable<Actor> used, IEnumerable<string> items)
        {
            Used = used.ToArray();
            Items = items.ToArray();
        }

        public BodySettings SettingsIn(Room room) =>
            room.Map.Body.In(room.Cells, Used.Where(actor => actor.Is("pickup")).Select(actor => actor.Behavior.Body).ToArray());

        public bool CanOpen(Actor actor) => actor.Is("lock") && Items.Contains(actor.Behavior.Needs) && !Used.Contains(actor);

        public Progress Take(Actor pickup) => new Progress(Used.Concat(new[] { pickup }), Items.Concat(new[] { pickup.Behavior.Gives }));

        public Progress Open(Actor opened)
        {
            int spent = opened.Behavior.Consumes ? Array.IndexOf(Items, opened.Behavior.Needs) : -1;
            return new Progress(Used.Concat(new[] { opened }), Items.Where((item, index) => index != spent));
        }
    }
}
