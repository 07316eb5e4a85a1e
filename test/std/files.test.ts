import { execFileSync } from "node:child_process";
import { linkSync, readdirSync, readFileSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fileAccess } from "../../src/node/file-access.js";
import { folderWith } from "../support/cli.js";
import { failure, open } from "./support.js";

/** `box` is allowed. `box-2`, whose name starts the same, and `outside` are not. */
function sandbox(allowed = { read: ["box"], write: ["box"] }) {
  const cwd = folderWith({
    "box/a.txt": "\ufeffone\r\ntwo",
    "box/sub/latin1.txt": new Uint8Array([10, 0xe9]),
    "box-2/other.txt": "other",
    "outside/kept.txt": "kept",
  });
  const links = {
    "box/inner": "sub",
    "box/new-inner": "sub/new.txt",
    "box/file": "../outside/kept.txt",
    "box/folder": join(cwd, "outside"),
    "box/dangling": "../outside/new.txt",
    "box/chain": "dangling",
    "box/up": "folder/../outside/new.txt",
    "box/loop": "loop",
    alias: "box",
  };
  for (const [path, target] of Object.entries(links)) symlinkSync(target, join(cwd, path));
  const s = open({ files: fileAccess({ ...allowed, cwd }) }, { maxMemory: 2 ** 24 });
  return { s, cwd, read: (path) => readFileSync(join(cwd, path), "utf8") };
}

test("files under the folder can be read, written and listed", () => {
  const { s, cwd, read } = sandbox();
  expect(s.read_file("box/sub/../a.txt")).toBe("one\ntwo");
  expect(s.read_file_bytes(join(cwd, "box/inner/latin1.txt"))).toEqual(new Uint8Array([10, 0xe9]));
  s.write_file("box/a.txt", "é");
  s.write_file("box/new-inner", new Uint8Array([65]));
  expect([read("box/a.txt"), read("box/sub/new.txt")]).toEqual(["é", "A"]);
  expect(s.list_dir("box/sub")).toEqual(["latin1.txt", "new.txt"]);
  expect(["box", "box/a.txt", "box/b.txt"].map((path) => s.file_exists(path))).toEqual([true, true, false]);
});

test("the allowed folder may itself be a link", () => {
  expect(sandbox({ read: ["alias"] }).s.read_file("box/a.txt")).toBe("one\ntwo");
});

test.each([
  "outside/kept.txt",
  "outside/missing.txt",
  "box-2/other.txt",
  "box/..",
  "box/../outside/kept.txt",
  "box/missing/../../outside/kept.txt",
  "box/file",
  "box/folder/kept.txt",
  "box/folder/new.txt",
  "box/dangling",
  "box/chain",
])("%s is out of reach", (path) => {
  const { s, cwd, read } = sandbox();
  const refusal = (action) => `Os: Cannot ${action} '${path}': it is outside the folders given by --allow-${action}`;
  for (const name of ["read_file", "read_file_bytes", "file_exists", "list_dir"]) {
    expect(failure(() => s[name](path))).toBe(refusal("read"));
  }
  expect(failure(() => s.write_file(path, "changed"))).toBe(refusal("write"));
  expect([readdirSync(join(cwd, "outside")), read("outside/kept.txt")]).toEqual([["kept.txt"], "kept"]);
});

test("nor do a loop, a link through a link, or a hard link let a write out", () => {
  const { s, cwd, read } = sandbox();
  expect(failure(() => s.write_file("box/loop", ""))).toMatch(/^Os: /);
  expect(failure(() => s.write_file("box/up", ""))).toMatch(/^Os: /);
  linkSync(join(cwd, "outside/kept.txt"), join(cwd, "box/hard"));
  s.write_file("box/hard", "changed");
  expect([readdirSync(join(cwd, "outside")), read("outside/kept.txt")]).toEqual([["kept.txt"], "kept"]);
});

test("reading and writing are allowed separately", () => {
  const { s } = sandbox({ read: ["box"], write: ["box-2"] });
  expect(failure(() => s.write_file("box/a.txt", ""))).toContain("--allow-write");
  expect(failure(() => s.read_file("box-2/other.txt"))).toContain("--allow-read");
});

test("a failure names the cause and only the path that the program gave", () => {
  const { s, cwd } = sandbox();
  execFileSync("mkfifo", [join(cwd, "box/pipe")]);
  truncateSync(join(cwd, "box/a.txt"), 2 ** 32);
  const attempts = [
    ["read_file", "box/b.txt", "Os: Cannot read 'box/b.txt': no such file or directory"],
    ["write_file", "box/no/b.txt", "Os: Cannot write 'box/no/b.txt': no such file or directory"],
    ["write_file", "box", "Os: Cannot write 'box': it is not a regular file"],
    ["read_file", "box/pipe", "Os: Cannot read 'box/pipe': it is not a regular file"],
    ["write_file", "box/pipe", "Os: Cannot write 'box/pipe': it is not a regular file"],
    ["list_dir", "box/a.txt", "Os: Cannot read 'box/a.txt': not a directory"],
    ["read_file", "box/sub/latin1.txt", "InvalidInput: Cannot read 'box/sub/latin1.txt' as text: line 2 is not"],
    ["read_file", "box/a\0", "InvalidInput: A path must"],
    ["read_file_bytes", "box/a.txt", "MemoryLimit"],
  ];
  for (const [name, path, message] of attempts) expect(failure(() => s[name](path, ""))).toContain(message);
});

test.each([
  ["missing", "no such file or directory"],
  ["box/a.txt", "it is not a folder"],
  ["", "the name is empty"],
])("%j cannot be an allowed folder", (folder, cause) => {
  expect(() => sandbox({ read: [folder] })).toThrow(`Cannot allow access to '${folder}': ${cause}`);
});

test("a host's own files may be asynchronous", async () => {
  const read = async (path) => (path === "a" ? new Uint8Array([65]) : Promise.reject(new Error("not here")));
  const { vm } = open({ files: { read } });
  expect(await vm.callAsync("via::read_file", ["a"])).toBe("A");
  await expect(vm.callAsync("via::read_file", ["b"])).rejects.toMatchObject({ type: "Os", message: "not here" });
});
