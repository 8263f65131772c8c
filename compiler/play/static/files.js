// The open files of one grammar. Unsaved texts stay in the browser, with the version they came from.

import { post } from "./api.js";

export const isEdited = (file) => file.text !== file.saved;

export class Files {
  open = new Map();
  read = [];
  /** The names of edited files that the browser had no room for. */
  unkept = new Set();

  constructor(grammar, { id, files }) {
    Object.assign(this, { grammar, names: files, prefix: `morphc ${id} ` });
  }

  /** Opens the files that have unsaved text from an earlier visit. */
  async restore(others) {
    const kept = Object.keys(localStorage).filter((key) => key.startsWith(this.prefix));
    const names = kept.map((key) => key.slice(this.prefix.length));
    for (const name of names) if (!others.includes(name)) await this.get(name);
  }

  /** The file, or something with an `error`. */
  async get(name) {
    if (this.open.has(name)) return this.open.get(name);
    const loaded = await post("load", { grammar: this.grammar, name });
    const kept = JSON.parse(localStorage.getItem(this.prefix + name));
    if (loaded.error && !kept) return loaded;
    const file = { name, editable: true, ...loaded, error: null, missing: Boolean(loaded.error), saved: loaded.text };
    if (kept && kept.text !== file.text && file.editable) Object.assign(file, kept);
    else if (kept?.text === file.text) localStorage.removeItem(this.prefix + name);
    if (!this.open.has(name)) this.open.set(name, file);
    return this.open.get(name);
  }

  edit(file, text) {
    file.text = text;
    this.unkept.delete(file.name);
    try {
      if (!isEdited(file)) localStorage.removeItem(this.prefix + file.name);
      else localStorage.setItem(this.prefix + file.name, JSON.stringify({ text, version: file.version }));
    } catch {
      this.unkept.add(file.name);
    }
  }

  /** What the compiler needs in order to see the grammar as the page has it. */
  request() {
    const edited = [...this.open.values()].filter((file) => isEdited(file) && !file.missing);
    return { grammar: this.grammar, texts: Object.fromEntries(edited.map((file) => [file.name, file.text])) };
  }

  async save(file) {
    const { name, text, version } = file;
    const reply = await post("save", { grammar: this.grammar, name, text, version });
    if (!reply.error) this.edit(Object.assign(file, { saved: text, version: reply.version }), file.text);
    return reply;
  }

  /** Takes the text on disk, unless the user types meanwhile. */
  async reload(file) {
    const before = file.text;
    const loaded = await post("load", { grammar: this.grammar, name: file.name });
    if (loaded.error || file.text !== before) return loaded;
    this.edit(Object.assign(file, loaded, { saved: loaded.text, missing: false }), loaded.text);
    return loaded;
  }

  /** Whether a file is no longer what the last compile found on disk. */
  async haveChanged() {
    const { versions } = await post("versions", { grammar: this.grammar, names: this.read.map(({ file }) => file) });
    return this.read.some(({ version }, n) => version !== versions?.[n]);
  }

  /** Follows what a compile has read: a file that is not edited here keeps up with the disk. */
  async follow(read) {
    this.read = read;
    this.names = [...new Set([this.names[0], ...read.map(({ file }) => file)])];
    for (const { file: name, version } of read) {
      const file = this.open.get(name);
      if (file && !isEdited(file) && file.version !== version) await this.reload(file);
    }
  }
}
