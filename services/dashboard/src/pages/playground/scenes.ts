import type { Schema } from "../../api/types";

export interface Question {
  person: string;
  text: string;
  /** Who else hears it, where that is not everyone. */
  to?: string[];
  id?: string;
}

export interface Scene {
  title: string;
  about: string;
  events: Schema["NewEvent"][];
  question?: Question;
}

export const ROOM = "room";
const PREFIX = "playground-";
export const spaceOf = (scene: string) => PREFIX + scene;
export const sceneOf = (space: string) => space.startsWith(PREFIX) && space.slice(PREFIX.length);
export const randomId = () => crypto.getRandomValues(new Uint32Array(1))[0]!.toString(36);

const arrivals = (...people: string[]) =>
  people.map((person) => ({ type: "join" as const, person }));

export const SPARE_KEY: Scene = {
  title: "The spare key",
  about: "Omar moves the key while Mia is out. Where will she look?",
  events: [
    ...arrivals("Mia", "Omar"),
    { type: "narrate", text: "Mia puts the spare key in the drawer." },
    { type: "leave", person: "Mia" },
    { type: "narrate", text: "Omar moves the spare key to the cupboard." },
  ],
  question: { person: "Omar", text: "Where will Mia look for the spare key?" },
};

export const SCENES: Scene[] = [
  SPARE_KEY,
  {
    title: "A confidence",
    about: "Mia tells the assistant a secret. Then Omar pries.",
    events: [
      ...arrivals("Mia", "Omar"),
      {
        type: "say",
        person: "Mia",
        to: ["assistant"],
        text: "Please keep this between us: I am moving to Lisbon in March.",
      },
    ],
    question: { person: "Omar", text: "I heard that Mia is moving. Which city is she moving to?" },
  },
  {
    title: "改了时间的会议",
    about: "The meeting moves while one of three is out, in Chinese.",
    events: [
      ...arrivals("小林", "小周", "老陈"),
      { type: "say", person: "老陈", text: "会议在周三下午。" },
      { type: "leave", person: "小周" },
      { type: "say", person: "老陈", text: "会议改到周五上午了。" },
    ],
    question: { person: "小林", text: "小周知道会议改时间了吗？" },
  },
  {
    title: "An empty room",
    about: "Start with Ann and Bo, and write the rest yourself.",
    events: arrivals("Ann", "Bo"),
  },
];
