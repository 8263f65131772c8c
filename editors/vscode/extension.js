const { workspace } = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const LANGUAGES = ["morph", "lexc", "twolc", "lexd"];
let client;

exports.activate = () => {
  const settings = workspace.getConfiguration("morphc");
  client = new LanguageClient(
    "morphc",
    { command: settings.get("path"), args: ["lsp"] },
    {
      documentSelector: LANGUAGES.map((language) => ({ scheme: "file", language })),
      initializationOptions: {
        sources: settings.get("sources"),
        without: settings.get("without"),
        resolve: settings.get("resolve"),
      },
    },
  );
  return client.start();
};

exports.deactivate = () => client?.stop();
