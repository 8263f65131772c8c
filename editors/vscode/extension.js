const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const LANGUAGES = ["morph", "lexc", "twolc", "lexd"];
let client;

exports.activate = () => {
  const { path, sources, without, resolve } = workspace.getConfiguration("morphc");
  client = new LanguageClient(
    "morphc",
    { command: path, args: ["lsp"] },
    {
      documentSelector: LANGUAGES.map((language) => ({ scheme: "file", language })),
      initializationOptions: { sources, without, resolve },
    },
  );
  return client.start();
};

exports.deactivate = () => client?.stop();
