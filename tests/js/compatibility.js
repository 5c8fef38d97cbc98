/** Finds what a script or a stylesheet uses that a supported browser lacks, by MDN's data. */

import { createRequire } from "node:module";
import { parse } from "acorn";
import { full } from "acorn-walk";
import postcss from "postcss";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const OLDEST = { safari: 16.5, safari_ios: 16.5, chrome: 112, firefox: 121 };
/** The last edition whose syntax all of them have. 2024 adds the `v` flag of regular expressions. */
const ECMA_VERSION = 2023;
const UNITS = /\d([a-z]+)\b/g;

/** Returns the oldest supported browsers that lack a feature. */
function lacking(feature) {
  if (!feature?.__compat) return [];
  return Object.keys(OLDEST).filter((browser) => {
    const has = ({ version_added, flags, prefix, alternative_name }) =>
      !(flags || prefix || alternative_name) &&
      Number.parseFloat(String(version_added).replace("≤", "")) <= OLDEST[browser];
    return ![feature.__compat.support[browser] ?? []].flat().some(has);
  });
}

const childrenOf = (feature) => Object.entries(feature ?? {}).filter(([key]) => key !== "__compat");
const descendantsOf = (feature) =>
  childrenOf(feature).flatMap((entry) => [entry, ...descendantsOf(entry[1])]);

const interfaces = { ...data.api, ...data.javascript.builtins };
/** The features that each property's name can mean, on whatever object. */
const members = new Map();
for (const owner of Object.values(interfaces)) {
  for (const [key, feature] of childrenOf(owner)) {
    members.set(key, [...(members.get(key) ?? []), feature]);
  }
}
const GLOBAL_OBJECTS = { document: "Document", navigator: "Navigator", crypto: "Crypto" };
const cssFunctions = new Map(descendantsOf(data.css.types).reverse());

/** Collects the names of features that some browser lacks, each with those browsers. */
class Findings extends Map {
  check(name, feature) {
    if (lacking(feature).length) this.set(name, lacking(feature).join(", "));
  }
}

const parseScript = (source) => parse(source, { ecmaVersion: ECMA_VERSION, sourceType: "module" });

/** Returns the names that a script defines, as variables, keys, members or JSDoc properties. */
export function namesDefinedIn(source) {
  const names = [...source.matchAll(/@property \{.*\} \[?(\w+)|(\w+)\??: /g)].map(
    (found) => found[1] ?? found[2],
  );
  full(parseScript(source), (node, _state, type) => {
    if (type === "VariablePattern") names.push(node.name);
    for (const { key } of node.properties ?? []) names.push(key?.name);
    if (node.type === "ClassBody") names.push(...node.body.map(({ key }) => key?.name));
  });
  return names;
}

/**
 * Checks a script's syntax, globals and properties. With no types to go by, a property counts only
 * if its object is well known, or if the name means nothing that all the browsers have.
 *
 * @param {string} source @param {Set<string>} ownNames Those that the site's scripts define.
 */
export function checkScript(source, ownNames = new Set(namesDefinedIn(source))) {
  const findings = new Findings();
  full(parseScript(source), (node) => {
    if (node.type === "Identifier" && !ownNames.has(node.name)) {
      findings.check(node.name, interfaces[node.name] ?? data.api.Window[node.name]);
    }
    if (node.type !== "MemberExpression" || node.computed) return;
    const [object, { name }] = [node.object.name, node.property];
    const owner = interfaces[GLOBAL_OBJECTS[object] ?? object];
    const known = owner?.[`${name}_static`] ?? owner?.[name];
    if (known) return findings.check(`${object}.${name}`, known);
    if (ownNames.has(name) || node.object.property?.name === "dataset") return;
    const meanings = members.get(name) ?? [];
    if (meanings.every((each) => lacking(each).length)) findings.check(`.${name}`, meanings[0]);
  });
  return findings;
}

/** Checks a stylesheet's rules, selectors, properties, keywords, functions and units. */
export function checkStyles(source) {
  const findings = new Findings();
  postcss.parse(source).walk((node) => {
    if (ancestorsOf(node).some(({ name }) => name === "supports")) return;
    if (node.type === "atrule") checkAtRule(node, findings);
    if (node.type === "rule") checkRule(node, findings);
    if (node.type === "decl") checkDeclaration(node, findings);
  });
  return findings;
}

const ancestorsOf = ({ parent }) => (parent ? [parent, ...ancestorsOf(parent)] : []);

function checkAtRule({ name, params }, findings) {
  const feature = data.css["at-rules"][name];
  findings.check(`@${name}`, feature);
  for (const [, word] of params.matchAll(/\(([a-z-]+)/g)) {
    findings.check(`@${name} ${word}`, feature?.[word]);
  }
  if (name === "container" && params.includes("style(")) {
    findings.check("@container style()", feature.style_queries_for_custom_properties);
  }
}

function checkRule(rule, findings) {
  const isNested = ancestorsOf(rule).some(({ type }) => type === "rule");
  for (const selector of rule.selectors) {
    if (isNested && /^[a-z]/i.test(selector)) {
      findings.set(
        `nested ${selector}`,
        "Safari before 17.2 and Chrome before 120: write `& ` first",
      );
    }
    for (const [whole, name] of selector.matchAll(/::?([a-z][a-z-]*)/g)) {
      findings.check(whole, data.css.selectors[name]);
    }
  }
}

function checkDeclaration({ prop, value, parent }, findings) {
  // A prefixed property is meant for some browsers only, and a touch screen has no cursor.
  const property = prop.startsWith("-") || prop === "cursor" ? null : data.css.properties[prop];
  const isPrefixedToo = parent.some((each) => each.prop === `-webkit-${prop}`);
  if (!isPrefixedToo) findings.check(prop, property);
  const bare = value.replaceAll(/"[^"]*"|--[\w-]+|#\w+/g, "");
  for (const [, word, bracket] of bare.matchAll(/\b([a-z][a-z-]*)(\(?)/g)) {
    if (bracket) findings.check(`${word}()`, cssFunctions.get(word));
    else if (!lacking(property).length) findings.check(`${prop}: ${word}`, property?.[word]);
  }
  for (const [, unit] of bare.matchAll(UNITS)) findings.check(unit, data.css.types.length[unit]);
  if (/\b(rgb|hsl|hwb|lab|lch|oklab|oklch|color)\(\s*from /.test(bare)) {
    findings.check("relative colours", data.css.types.color.rgb.relative_syntax);
  }
}
