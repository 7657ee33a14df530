// Prints members.txt: the names in lower case that the types of ECMAScript, the
// browser and Node declare. It needs the packages typescript and @types/node.
const fs = require("fs"), path = require("path"), ts = require("typescript");

const names = new Set();
function collect(node) {
  const declares = ts.isTypeElement(node) || ts.isClassElement(node) || ts.isFunctionDeclaration(node) || ts.isVariableDeclaration(node);
  if (declares && /^[a-z]\w*$/.test(node.name?.text ?? "")) names.add(node.name.text);
  ts.forEachChild(node, collect);
}
for (const entry of ["typescript", "@types/node/package.json"]) {
  const folder = path.dirname(require.resolve(entry));
  for (const file of fs.readdirSync(folder, { recursive: true })) {
    if (file.endsWith(".d.ts") && file !== "typescript.d.ts") {
      collect(ts.createSourceFile(file, fs.readFileSync(path.join(folder, file), "utf8"), ts.ScriptTarget.Latest));
    }
  }
}
console.log([...names].sort().join(" ").replace(/(.{120,}?) /g, "$1\n"));
