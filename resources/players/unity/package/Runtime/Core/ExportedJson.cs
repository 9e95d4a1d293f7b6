namespace Framefall
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Linq;
    using System.Reflection;
    using System.Text.RegularExpressions;
    using Framefall.Detail;

    /// <summary>
    /// Reads an export. Unity's JsonUtility has no dictionaries or nested arrays, and a folder in Assets cannot depend on
    /// a package that has.
    /// </summary>
    public sealed class ExportedJson
    {
        const int MaxDepth = 200;
        const BindingFlags AnyCase = BindingFlags.Public | BindingFlags.Instance | BindingFlags.IgnoreCase;

        readonly string text, file;
        int at, depth;

        ExportedJson(string text, string file)
        {
            this.text = text;
            this.file = file;
        }

        /// <summary>
        /// Fills public fields, and passes over unknown keys. An <c>object</c>, as in a payload, gets a double, a bool, a
        /// string, an <c>object[]</c> or a <c>Dictionary&lt;string, object&gt;</c>. Errors name <paramref name="file"/>.
        /// </summary>
        public static T Read<T>(string text, string file)
        {
            var reader = new ExportedJson(text, file);
            var value = reader.ReadValue(typeof(T)) ?? throw reader.Error("it holds nothing");
            reader.SkipSpace();
            return reader.at == text.Length ? (T)value : throw reader.Error("there is more after the end");
        }

        object ReadValue(Type type)
        {
            type = Nullable.GetUnderlyingType(type) ?? type;
            if (++depth > MaxDepth) throw Error("it is nested too deeply");
            object value =
                Take("{") ? ReadObject(type == typeof(object) ? typeof(Dictionary<string, object>) : type) :
                Take("[") ? ReadArray(type.GetElementType() ?? typeof(object)) :
                Take("\"") ? ReadString() :
                Take("true") ? true :
                Take("false") ? false :
                Take("null") ? null :
                ReadNumber(type);
            depth--;
            return value == null || type.IsInstanceOfType(value) ? value : throw NotA(type);
        }

        object ReadObject(Type type)
        {
            if (type.IsArray || type.IsPrimitive || type == typeof(string)) throw NotA(type);
            object made = Activator.CreateInstance(type);
            for (bool isFirst = true; HasItem("}", isFirst); isFirst = false)
            {
                Expect("\"");
                string key = ReadString();
                Expect(":");
                if (made is IDictionary table)
                {
                    table[key] = ReadValue(type.GenericTypeArguments[1]);
                    continue;
                }
                var field = type.GetField(key, AnyCase);
                object value = ReadValue(field?.FieldType ?? typeof(object));
                if (value != null) field?.SetValue(made, value);
            }
            return made;
        }

        Array ReadArray(Type itemType)
        {
            var items = new List<object>();
            while (HasItem("]", items.Count == 0)) items.Add(ReadValue(itemType));
            var array = Array.CreateInstance(itemType, items.Count);
            for (int index = 0; index < items.Count; index++) array.SetValue(items[index], index);
            return array;
        }

        string ReadString()
        {
            int start = at;
            while (at < text.Length && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
            if (at >= text.Length) throw Error("a string has no end");
            // A pattern's escapes include all of JSON's.
            try { return Regex.Unescape(text[start..at++]); }
            catch (ArgumentException) { throw Error("a string has a bad escape"); }
        }

        object ReadNumber(Type type)
        {
            int start = at;
            while (at < text.Length && "0123456789+-.eE".IndexOf(text[at]) >= 0) at++;
            if (!double.TryParse(text.AsSpan(start, at - start), NumberStyles.Float, CultureInfo.InvariantCulture, out double number))
                throw Error("expected a value");
            if (type == typeof(int) && number == (int)number) return (int)number;
            if (type == typeof(uint) && number == (uint)number) return (uint)number;
            return number;
        }

        bool HasItem(string closer, bool isFirst)
        {
            if (Take(closer)) return false;
            if (!isFirst) Expect(",");
            return true;
        }

        void Expect(string token)
        {
            if (!Take(token)) throw Error($"expected {token}");
        }

        bool Take(string token)
        {
            SkipSpace();
            if (string.CompareOrdinal(text, at, token, 0, token.Length) != 0) return false;
            at += token.Length;
            return true;
        }

        void SkipSpace()
        {
            while (at < text.Length && char.IsWhiteSpace(text[at])) at++;
        }

        Exception NotA(Type type) => Error($"expected {type.Name}");

        Exception Error(string cause) => Check.Error($"{file}, line {1 + text.Take(at).Count(letter => letter == '\n')}: {cause}.");
    }
}
