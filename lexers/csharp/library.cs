// Prints library.txt, for the .NET that runs it.
using System;
using System.IO;
using System.Linq;
using System.Reflection;

var spaces = """
    System System.Collections System.Collections.Generic System.Collections.Specialized System.Globalization System.IO
    System.Net.Http System.Reflection System.Text System.Text.Json System.Text.RegularExpressions System.Threading
    """.Split([' ', '\n']);
var types = Directory.GetFiles(Path.GetDirectoryName(typeof(object).Assembly.Location)!, "System*.dll")
    .SelectMany(file => Assembly.Load(Path.GetFileNameWithoutExtension(file)).GetExportedTypes())
    .Where(type => !type.IsNested && (spaces.Contains(type.Namespace) || type.Name.StartsWith("INotify")));
foreach (var named in types.GroupBy(type => type.Name.Split('`')[0]).OrderBy(named => named.Key, StringComparer.Ordinal))
{
    // A member of a class is overridden only by one that says so.
    var members = named.Where(type => type.IsInterface)
        .SelectMany(type => type.GetInterfaces().Append(type)).SelectMany(type => type.GetMembers())
        .Where(member => member is not MethodInfo { IsSpecialName: true })
        .Select(member => member.Name).Distinct().Order(StringComparer.Ordinal);
    Console.WriteLine(string.Join(" ", members.Prepend(named.Key)));
}
