import assert from "node:assert/strict";
import { test } from "node:test";
import { readNicknames } from "../../app/static/rooms/roster.js";

const PASTED = [
  "Ada L\nBo\nCy",
  "\ufeffAda L\r\nBo\r\n\r\nCy\r\n",
  "Ada\u00a0L, Bo,Cy,",
  "Ada L;Bo;Cy",
  "Ada L\tBo\tCy\n",
  "1. Ada L\n2) Bo\n3.\tCy",
  "• Ada L\n- Bo\n* Cy",
  "1\tAda\tL\n2\tBo\t\n3\tCy\t",
  '"Ada L",\n"Bo",\n"Cy"',
];

for (const text of PASTED) {
  test(`a pasted list gives its nicknames: ${JSON.stringify(text)}`, () => {
    assert.deepEqual(readNicknames(text), ["Ada L", "Bo", "Cy"]);
  });
}

test("a number or a dash that belongs to a nickname stays", () => {
  assert.deepEqual(readNicknames("7 of 9\n-dash-\n42"), ["7 of 9", "-dash-", "42"]);
});
