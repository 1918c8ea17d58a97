using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.InteropServices;
using static Limber.Tests.Check;

namespace Limber.Tests {
    // The binding against what the C compiler and the built library say.
    internal static class SurfaceTests {
        private const BindingFlags Declared = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static |
            BindingFlags.Instance | BindingFlags.DeclaredOnly;

        private const int MakesDelegate = 0x06; // The second byte of ldftn, after 0xFE.

        private static readonly Assembly Binding = typeof(Body).Assembly;

        public static void EveryExportedFunctionIsReachedFromThePublicTypes() {
            var reached = new HashSet<MethodBase>();
            foreach (MethodBase method in Binding.GetExportedTypes().SelectMany(MethodsOf)) {
                if (method.IsPublic || method.Name == "Destroy")
                    Reach(method, reached);
            }
            string[] exported = File.ReadAllLines(Path.Combine(Program.Facts, "symbols.txt"));
            That(exported.Contains("limber_body_update"), "the exported symbols were listed");
            Equal("", string.Join(" ", exported.Except(reached.Select(method => method.Name))),
                "the list of functions not bound");
            Marshal.PrelinkAll(TypeNamed("Imports"));
            Marshal.PrelinkAll(TypeNamed("RuntimeImports"));
        }

        public static void StructsAreLaidOutAsCLaysThemOut() {
            string[][] structs = Facts("struct");
            foreach (string[] fact in structs) {
                Equal(int.Parse(fact[2]), SizeOf(TypeNamed(fact[1])), $"the size of {fact[1]}");
                Equal(int.Parse(fact[3]), FieldsOf(TypeNamed(fact[1])).Length, $"the count of {fact[1]}'s fields");
            }
            foreach (string[] fact in Facts("field")) {
                FieldInfo field = TypeNamed(fact[1]).GetField(fact[2], Declared);
                Equal(int.Parse(fact[3]), OffsetOf(field), $"the offset of {fact[1]}.{fact[2]}");
                Equal(int.Parse(fact[4]), SizeOf(field.FieldType), $"the size of {fact[1]}.{fact[2]}");
            }
            Console.WriteLine($"Checked {structs.Length} structs and {Facts("field").Length} fields.");
        }

        public static void ConstantsAreCs() {
            foreach (string[] fact in Facts("constant"))
                Equal(int.Parse(fact[3]), (int)TypeNamed(fact[1]).GetField(fact[2]).GetRawConstantValue(),
                    $"{fact[1]}.{fact[2]}");
        }

        // IL2CPP can call back only into a static method with this attribute, and needs no marshalling for plain data.
        public static void TheBindingIsFitForIl2cpp() {
            MethodBase[] methods = Binding.GetTypes().SelectMany(MethodsOf).ToArray();
            MethodBase[] callbacks = methods.SelectMany(method => Callees(method, MakesDelegate))
                .Where(method => method.GetParameters().Any(parameter => parameter.ParameterType.IsPointer)).ToArray();
            int kinds = Binding.GetTypes()
                .Count(type => type.IsDefined(typeof(UnmanagedFunctionPointerAttribute), false));
            Equal(kinds - 1, callbacks.Length, "the count of callbacks, which is all but a reader's optional destroy,");
            foreach (MethodBase callback in callbacks) {
                bool isMarked = callback.GetCustomAttributes(false)
                    .Any(mark => mark.GetType().Name == "MonoPInvokeCallbackAttribute");
                That(callback.IsStatic && isMarked,
                    $"{callback.DeclaringType.Name}.{callback.Name} is static and marked");
                That(callback.GetMethodBody().ExceptionHandlingClauses.Any(),
                    $"{callback.Name} lets no exception into C");
            }
            IEnumerable<MethodBase> imports =
                MethodsOf(TypeNamed("Imports")).Concat(MethodsOf(TypeNamed("RuntimeImports")));
            foreach (MethodInfo method in callbacks.Concat(imports).Cast<MethodInfo>())
                That(method.GetParameters().All(parameter => IsPlain(parameter.ParameterType)) &&
                    IsPlain(method.ReturnType), $"{method.Name} is plain");
        }

        private static bool IsPlain(Type type) {
            if (type.IsPointer || type.IsEnum || type == typeof(void) || type.IsPrimitive)
                return type != typeof(bool) && type != typeof(char);
            return type.IsValueType && type.Assembly == Binding &&
                FieldsOf(type).All(field => field.FieldType.Namespace == "System.Numerics" || IsPlain(field.FieldType));
        }

        private static string[][] Facts(string kind) {
            string[][] facts = File.ReadAllLines(Path.Combine(Program.Facts, "layouts.txt"))
                .Select(line => line.Split(' ')).Where(words => words[0] == kind).ToArray();
            That(facts.Length > 0, $"C listed each {kind}");
            return facts;
        }

        private static Type TypeNamed(string name) {
            if (name == "Vector3" || name == "Quaternion")
                return name == "Vector3" ? typeof(System.Numerics.Vector3) : typeof(System.Numerics.Quaternion);
            return Binding.GetType("Limber." + name, true);
        }

        private static FieldInfo[] FieldsOf(Type type) => type.GetFields(Declared & ~BindingFlags.Static);

        private static IEnumerable<MethodBase> MethodsOf(Type type) =>
            type.GetMethods(Declared).Concat<MethodBase>(type.GetConstructors(Declared));

        private static void Reach(MethodBase method, HashSet<MethodBase> reached) {
            if (!reached.Add(method))
                return;
            foreach (MethodBase callee in Callees(method, OpCodes.Call.Value, OpCodes.Callvirt.Value,
                OpCodes.Newobj.Value, MakesDelegate))
                Reach(callee, reached);
        }

        // The binding's own methods whose tokens follow one of these bytes.
        private static IEnumerable<MethodBase> Callees(MethodBase method, params int[] opcodes) {
            byte[] code = method.GetMethodBody()?.GetILAsByteArray() ?? Array.Empty<byte>();
            for (int i = 1; i + 4 <= code.Length; i++) {
                bool isOpcode = opcodes.Contains(code[i - 1]) &&
                    (code[i - 1] != MakesDelegate || (i > 1 && code[i - 2] == 0xFE));
                if (isOpcode && code[i + 3] == 0x06 && code[i + 2] == 0)
                    yield return method.Module.ResolveMethod(BitConverter.ToInt32(code, i));
            }
        }

        // These measure the layout in managed memory, which is what a pointer shows C. Marshal would measure a copy's.
        private static int SizeOf(Type type) =>
            type.IsPointer ? IntPtr.Size : Evaluate(code => code.Emit(OpCodes.Sizeof, type));

        private static int OffsetOf(FieldInfo field) => Evaluate(code => {
            LocalBuilder value = code.DeclareLocal(field.DeclaringType);
            code.Emit(OpCodes.Ldloca, value);
            code.Emit(OpCodes.Ldflda, field);
            code.Emit(OpCodes.Ldloca, value);
            code.Emit(OpCodes.Sub);
        });

        private static int Evaluate(Action<ILGenerator> write) {
            var method = new DynamicMethod("Evaluate", typeof(int), Type.EmptyTypes, Binding.ManifestModule, true);
            ILGenerator code = method.GetILGenerator();
            write(code);
            code.Emit(OpCodes.Conv_I4);
            code.Emit(OpCodes.Ret);
            return (int)method.Invoke(null, null);
        }
    }
}
