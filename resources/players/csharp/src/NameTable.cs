namespace Framefall.Detail
{
    using System.Collections.Generic;

    // A name with its folded form, so that looking it up allocates nothing.
    sealed class FoldedName
    {
        public readonly string Exact, Folded;

        public FoldedName(string name)
        {
            Exact = name;
            Folded = name.Normalize().ToLowerInvariant().Replace('\u03C2', '\u03C3');
        }
    }

    // Finds things by name, whatever its case and however its Hangul is composed. An exact match comes first.
    sealed class NameTable<T> where T : class
    {
        readonly string what;
        readonly Dictionary<string, T> exact = new Dictionary<string, T>(), folded = new Dictionary<string, T>();

        public NameTable(string what)
        {
            this.what = what;
        }

        public void Add(string name, T value)
        {
            string key = new FoldedName(name).Folded;
            if (!exact.ContainsKey(name)) exact.Add(name, value);
            if (!folded.ContainsKey(key)) folded.Add(key, value);
        }

        public T Find(FoldedName name)
        {
            T value;
            return exact.TryGetValue(name.Exact, out value) || folded.TryGetValue(name.Folded, out value) ? value : null;
        }

        public T Get(string name)
        {
            T value;
            if (exact.TryGetValue(name, out value) || folded.TryGetValue(new FoldedName(name).Folded, out value)) return value;
            throw Check.Unknown(what, name, exact.Keys);
        }
    }
}
