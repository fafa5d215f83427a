import { Choice } from "../ui/Choice";
import { change, settings } from "./settings";

const SWITCHES = [
  ["fourColour", "Four-colour deck"],
  ["leftHanded", "Left-handed layout"],
  ["showKeys", "Show keys on the table"],
  ["sound", "Sound"],
  ["vibration", "Vibration"],
] as const;

export function SettingsForm() {
  return (
    <div class="stack">
      <Choice
        label="Theme"
        options={[
          ["system", "Automatic"],
          ["light", "Light"],
          ["dark", "Dark"],
        ]}
        value={settings.value.theme}
        onChange={(theme) => change({ theme })}
      />
      <div>
        {SWITCHES.map(([name, label]) => (
          <label key={name} class="switch">
            {label}
            <input
              type="checkbox"
              checked={settings.value[name]}
              onChange={({ currentTarget }) => change({ [name]: currentTarget.checked })}
            />
          </label>
        ))}
      </div>
    </div>
  );
}
