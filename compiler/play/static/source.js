// The left half of the page: the tabs of the files, the editor, and saving.

import { baseName, byId, download, element, fill, shortName } from "./dom.js";
import { Editor } from "./editor.js";
import { isEdited } from "./files.js";

const MOST_TABS = 3;

export class SourcePane {
  #saving = Promise.resolve();

  constructor(onChange, say) {
    Object.assign(this, { onChange, say });
    this.editor = new Editor((file, text) => {
      this.files.edit(file, text);
      this.#showBar();
      onChange();
    });
    byId("save").onclick = () => this.save();
    byId("download").onclick = byId("rescue").onclick = () => this.#download();
    byId("revert").onclick = () => this.#offerReload(`Discard your changes to ${this.editor.file.name}?`);
    byId("all-files").onchange = (event) => this.show(event.target.value);
    addEventListener("beforeunload", (event) => this.files?.unkept.size && event.preventDefault());
  }

  async use(files) {
    this.files = files;
    this.editor.clear();
    const last = sessionStorage.getItem(files.prefix);
    await this.show(files.names[0]);
    if (files.open.has(last)) await this.show(last);
  }

  async show(name, place) {
    const files = this.files, file = await files.get(name);
    if (files !== this.files) return;
    if (file.error) return this.say(file.error, "error");
    sessionStorage.setItem(files.prefix, name);
    this.editor.show(file);
    this.#showBar();
    byId("files").querySelector("[aria-current=true]").scrollIntoView({ block: "nearest" });
    if (place) this.editor.moveTo(place);
  }

  refresh() {
    if (!this.editor.file) return;
    this.editor.show(this.editor.file);
    this.#showBar();
  }

  /** One after another, so that each starts from the version that the last one wrote. */
  save() {
    const { file } = this.editor;
    if (!file) return;
    if (!file.savable) return this.#download();
    this.#saving = this.#saving.then(async () => {
      if (!isEdited(file)) return;
      const { error, conflict } = await this.files.save(file);
      this.#showBar();
      this.say(error ? `Not saved: ${error}` : `Saved ${file.name}`, error ? "error" : "good");
      if (!conflict) return;
      await this.show(file.name);
      this.#offerReload(`${error}, so it was not saved. Your text is still here.`);
    });
  }

  #download() {
    const { name, text } = this.editor.file;
    download(baseName(name).replace(/\.gz$/, ""), text);
  }

  #offerReload(question) {
    const dialog = byId("choice"), { file } = this.editor;
    byId("question").textContent = question;
    dialog.returnValue = "";
    dialog.onclose = async () => {
      if (dialog.returnValue !== "reload") return;
      const { error } = await this.files.reload(file);
      if (error) return this.say(error, "error");
      this.refresh();
      this.onChange();
    };
    dialog.showModal();
  }

  #showBar() {
    const { open, names } = this.files, { file } = this.editor, few = names.length <= MOST_TABS;
    const focused = byId("files").contains(document.activeElement);
    fill(byId("files"), [...new Set([...(few ? names : []), ...open.keys()])].map((name) => {
      const edited = open.has(name) && isEdited(open.get(name));
      return element("button", {
        title: name, "aria-label": name + (edited ? ", not saved" : ""), "aria-current": name === file.name,
        click: () => this.show(name),
      }, shortName(name), edited && " •");
    }));
    if (focused) byId("files").querySelector("[aria-current=true]").focus();
    fill(byId("all-files"), element("option", { value: "", hidden: "" }, `${names.length} files`),
      names.map((value) => element("option", { value }, value.replace(/^(\.\.\/)+/, "")))).hidden = few;
    byId("download").disabled = false;
    byId("save").hidden = !file.savable;
    byId("save").disabled = byId("revert").disabled = !isEdited(file);
  }
}
