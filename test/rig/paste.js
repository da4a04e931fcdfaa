/** The commands that a terminal report prints after `label`, such as "Run:". */
export function commandsAfter(label, report) {
  const lines = report.split('\n').map((line) => line.trim());
  const start = lines.findIndex((line) => line.startsWith(`${label} stillgreen `));
  if (start < 0) return [];
  const rest = [lines[start].slice(label.length + 1), ...lines.slice(start + 1), ''];
  return rest.slice(
    0,
    rest.findIndex((line) => !line.startsWith('stillgreen ')),
  );
}

/** A printed command's arguments, with the note filled in as a person would. */
export function argumentsOf(command) {
  const words = command.replace('what you checked', 'It blinks.').match(/"[^"]*"|\S+/g);
  return words.slice(1).map((word) => word.replace(/^"|"$/g, ''));
}

/** The first line's worth of a report that calls `command`, such as "accept". */
export function offered(command, report) {
  const [line] = new RegExp(`stillgreen (?:-C \\S+ )?${command}\\b[^\\n\`]*`).exec(report) ?? [];
  if (!line) throw new Error(`No ${command} command is offered in:\n${report}`);
  return line;
}

/** Runs the commands after "Run:" in a terminal report. */
export function pasteRemedy(repo, report, options) {
  const commands = commandsAfter('Run:', report);
  if (commands.length === 0) throw new Error(`There is no remedy in:\n${report}`);
  for (const command of commands) repo.must(argumentsOf(command), options);
}
