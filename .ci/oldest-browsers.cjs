// Fails if a script uses anything that MDN's data says one of the oldest supported browsers lacks.
// Usage: NODE_PATH=MODULES node oldest-browsers.cjs FILE...
const { readFileSync } = require("node:fs");
const acorn = require("acorn");
const walk = require("acorn-walk");
const data = require("@mdn/browser-compat-data");

// As docs/playing.md states them. Each reads all the syntax of ES2022 but static blocks and look-behinds.
const OLDEST = { safari: "15.4", safari_ios: "15.4", chrome: "105", chrome_android: "105", firefox: "121" };

const isNewer = (version, than) => version.replace("≤", "").localeCompare(than, "en", { numeric: true }) > 0;
const has = (feature, browser) =>
  [feature.__compat.support[browser]].flat().some(
    (each) => each.version_added && !each.flags && !each.prefix && !each.alternative_name && !isNewer(each.version_added, OLDEST[browser]),
  );
const lackedBy = (feature) => Object.keys(OLDEST).filter((browser) => !has(feature, browser));

const interfaces = new Map(Object.entries({ ...data.api, ...data.javascript.builtins }));
// A script does not say whose member `x.name` is, so it passes if anything old enough has one of that name.
const members = new Map();
for (const owner of interfaces.values()) {
  for (const [name, member] of Object.entries(owner)) if (member.__compat) members.set(name, [...(members.get(name) ?? []), member]);
}

function* faults(source) {
  const found = [];
  const tree = acorn.parse(source.replace(/{%.*?%}/g, ""), { ecmaVersion: 2022, locations: true }); // the service worker is a template
  const own = new Set();
  walk.full(tree, (node) => own.add((node.id ?? node.key)?.name));
  const check = (node, name, ...features) => {
    if (features.length && features.every((each) => lackedBy(each).length)) found.push([node, `${name} is missing from ${lackedBy(features[0]).join(", ")}`]);
  };
  const checkGlobal = (node, { name }) => {
    const feature = !own.has(name) && (interfaces.get(name) ?? data.api.Window[name]);
    if (feature) check(node, name, feature);
  };
  walk.simple(tree, {
    StaticBlock: (node) => found.push([node, "a static block"]),
    Literal: (node) => /\(\?<[=!]/.test(node.regex?.pattern) && found.push([node, "a look-behind"]),
    NewExpression: (node) => checkGlobal(node, node.callee),
    CallExpression(node) {
      const { object, property, computed, type } = node.callee;
      if (node.optional || computed) return; // `name?.()` asks first
      if (type !== "MemberExpression") return checkGlobal(node, node.callee);
      const owner = interfaces.get(object.name);
      const exact = owner?.[`${property.name}_static`] ?? owner?.[property.name];
      if (exact) check(node, `${object.name}.${property.name}`, exact);
      else if (!own.has(property.name)) check(node, property.name, ...(members.get(property.name) ?? []));
    },
  });
  for (const [node, fault] of found) yield `${node.loc.start.line}: ${fault}`;
}

// So that it cannot pass by seeing nothing.
for (const tooNew of ["AbortSignal.timeout(1)", "form.requestSubmit()", "list.toSorted()", "new CompressionStream()", "/(?<=a)b/"]) {
  if (faults(tooNew).next().done) throw new Error(`The check misses ${tooNew}.`);
}
for (const file of process.argv.slice(2)) {
  for (const fault of faults(readFileSync(file, "utf8"))) {
    console.error(`${file}:${fault}`);
    process.exitCode = 1;
  }
}
