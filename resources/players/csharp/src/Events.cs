namespace Framefall
{
    using Framefall.Detail;

    /// <summary><paramref name="lateMs"/> is how much of the update's delta is left after the event.</summary>
    public delegate void Listener<T>(T value, double lateMs);

    /// <summary>A <see cref="SpriteAnimator"/> or an <see cref="AnimationGraph"/>: what a body or an arena keeps time for.</summary>
    public abstract class SpritePlayer
    {
        internal readonly Dispatcher Dispatcher;

        internal SpritePlayer(Dispatcher dispatcher)
        {
            Dispatcher = dispatcher;
        }

        internal abstract SpriteAnimator Played { get; }

        /// <summary>Allocates nothing.</summary>
        public void Update(double deltaMs)
        {
            Dispatcher.BeginUpdate(deltaMs);
            Spend();
            Dispatcher.Rethrow();
        }

        // Makes that update's next piece end no later than this next fires anything.
        internal abstract void ShortenPiece(Dispatcher outer);

        // Updates by its dispatcher's LateMs, and leaves a listener's error there.
        internal abstract void Spend();

        internal void SpendPiece(Dispatcher outer)
        {
            Dispatcher.BeginPiece(outer);
            Spend();
            Dispatcher.EndPiece(outer);
        }
    }
}

namespace Framefall.Detail
{
    using System;
    using System.Linq;
    using System.Runtime.ExceptionServices;

    // What the channels of one object share. A listener's error waits here, so that it costs no other listener its event.
    sealed class Dispatcher
    {
        // How much of the update in progress is left.
        public double LateMs;
        // The length of the next piece, where this update is cut into pieces for others to spend.
        public double PieceMs;

        // How much more is left of the update that this one is a piece of.
        double laterMs;
        int depth;
        ExceptionDispatchInfo failure;

        public bool InsideListener => depth > 0;

        public void Call<T>(Listener<T> listener, T value)
        {
            depth++;
            try { listener(value, LateMs + laterMs); }
            catch (Exception error) { failure = failure ?? ExceptionDispatchInfo.Capture(error); }
            finally { depth--; }
        }

        public void BeginUpdate(double deltaMs)
        {
            RefuseInListener("Update");
            Check.Delta(deltaMs);
            LateMs = deltaMs;
        }

        // Until EndPiece, listeners hear how late they are in the whole of the outer update.
        public void BeginPiece(Dispatcher outer)
        {
            RefuseInListener("Update");
            LateMs = outer.PieceMs;
            laterMs = outer.LateMs + outer.laterMs;
        }

        // A listener's error waits for the outer update to end.
        public void EndPiece(Dispatcher outer)
        {
            laterMs = 0;
            outer.failure = outer.failure ?? failure;
            failure = null;
        }

        public void RefuseInListener(string method)
        {
            if (InsideListener) throw new InvalidOperationException($"{method}() was called inside a listener. Call it only from the game loop.");
        }

        // Throws the first error of a listener, once the outermost call has done its work.
        public void Rethrow()
        {
            if (failure == null || InsideListener) return;
            var first = failure;
            failure = null;
            first.Throw();
        }
    }

    // One kind of event. Its array is replaced, never changed, so listeners may come and go during a delivery.
    sealed class Channel<T>
    {
        sealed class Subscription
        {
            // Null once it is removed.
            public Listener<T> Listener;
        }

        readonly Dispatcher dispatcher;
        Subscription[] subscriptions = Array.Empty<Subscription>();
        Subscription[] recipients = Array.Empty<Subscription>();
        int delivered;
        T current;

        public Channel(Dispatcher dispatcher)
        {
            this.dispatcher = dispatcher;
        }

        public void Add(Listener<T> listener)
        {
            subscriptions = subscriptions.Concat(new[] { new Subscription { Listener = listener } }).ToArray();
        }

        public void Remove(Listener<T> listener)
        {
            var removed = Array.FindLast(subscriptions, each => each.Listener == listener);
            if (removed == null) return;
            removed.Listener = null;
            subscriptions = Array.FindAll(subscriptions, each => each != removed);
        }

        public void Emit(T value)
        {
            recipients = subscriptions;
            delivered = 0;
            current = value;
            FinishDelivery();
        }

        // Tells the listeners that have not yet heard the event in progress.
        public void FinishDelivery()
        {
            while (delivered < recipients.Length)
            {
                var listener = recipients[delivered++].Listener;
                if (listener != null) dispatcher.Call(listener, current);
            }
        }
    }
}
