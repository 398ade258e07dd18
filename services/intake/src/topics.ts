import { discard, type Topics, Trouble } from '@permit/kafka';
import type { Admin, IResourceConfigEntry, ITopicConfig, Kafka } from 'kafkajs';

const COMPACT = { name: 'cleanup.policy', value: 'compact' };
const segmentsOf = (mib: number): IResourceConfigEntry => ({ name: 'segment.bytes', value: String(mib * 1024 * 1024) });

/**
 * Only closed segments are compacted, and a node that takes the feed over reads the whole topic, so the smallest
 * segments that the brokers accept are best. Confluent Cloud wants 50 MiB, and some services take no size at all.
 */
const POSITION_SETTINGS = [[COMPACT, segmentsOf(4)], [COMPACT, segmentsOf(50)], [COMPACT]];
const REFUSED_SETTINGS = ['POLICY_VIOLATION', 'INVALID_CONFIG'];

type Refusal = Error & { type?: string; topic?: string };

/** Keeps the topics in being. */
export class TopicKeeper {
  readonly #kafka: Kafka;
  readonly #wanted: ITopicConfig[];
  readonly #positions: string;
  #admin?: Admin;
  #checking?: Promise<void>;

  constructor(kafka: Kafka, topics: Topics, partitions: number) {
    this.#kafka = kafka;
    // With no replication factor, the brokers choose it.
    this.#wanted = Object.values(topics).map((topic) => ({
      topic,
      numPartitions: topic === topics.positions ? 1 : partitions,
    }));
    this.#positions = topics.positions;
  }

  /** Asks the brokers, and creates what is missing. Throws unless every partition has a leader. */
  ensure(): Promise<void> {
    this.#checking ??= this.#check().finally(() => {
      this.#checking = undefined;
    });
    return this.#checking;
  }

  async #check(): Promise<void> {
    try {
      if (!this.#admin) {
        this.#admin = this.#kafka.admin();
        await this.#admin.connect();
      }
      await this.#assertLed(this.#admin).catch((error: { type?: string }) => {
        if (error.type !== 'UNKNOWN_TOPIC_OR_PARTITION') throw error;
        return this.#create(this.#admin as Admin);
      });
    } catch (error) {
      void discard(this.#admin);
      this.#admin = undefined;
      throw error;
    }
  }

  async #assertLed(admin: Admin): Promise<void> {
    const { topics } = await admin.fetchTopicMetadata({ topics: this.#wanted.map(({ topic }) => topic) });
    const leaderless = topics.find(({ partitions }) => partitions.some(({ leader }) => leader < 0));
    if (leaderless) throw new Error(`a partition of ${leaderless.name} has no leader`);
  }

  async #createMissing(admin: Admin, [configEntries, ...fallbacks] = POSITION_SETTINGS): Promise<void> {
    const existing = await admin.listTopics();
    const missing = this.#wanted
      .filter(({ topic }) => !existing.includes(topic))
      .map((wanted) => (wanted.topic === this.#positions ? { ...wanted, configEntries } : wanted));
    try {
      // kafkajs's own wait for leaders can throw on KRaft.
      await admin.createTopics({ topics: missing, waitForLeaders: false });
    } catch (error) {
      const refusals = (error as { errors?: Refusal[] }).errors ?? [error as Refusal];
      const isOfSettings = ({ topic, type = '' }: Refusal): boolean =>
        topic === this.#positions && REFUSED_SETTINGS.includes(type);
      if (fallbacks.length > 0 && refusals.some(isOfSettings)) return this.#createMissing(admin, fallbacks);
      throw new Error(`${missing.map(({ topic }) => topic).join(', ')} could not be created: ${refusals[0]?.message}`);
    }
  }

  async #create(admin: Admin): Promise<void> {
    await this.#createMissing(admin);
    const trouble = new Trouble('Creating topics');
    for (let tries = 1; ; tries++) {
      try {
        return await this.#assertLed(admin);
      } catch (error) {
        if (tries === 5) throw error;
        trouble.note(error);
        await trouble.pause();
      }
    }
  }

  /** The messages that a group has not committed. It starts from the oldest that the topic still holds. */
  async lagOf(topic: string, groupId: string): Promise<number> {
    await this.ensure();
    const admin = this.#admin as Admin;
    const [committed] = await admin.fetchOffsets({ groupId, topics: [topic] });
    const offsets = new Map(committed?.partitions.map(({ partition, offset }) => [partition, Number(offset)]));
    const behind = (await admin.fetchTopicOffsets(topic)).map(
      ({ partition, low, high }) => Number(high) - Math.max(Number(low), offsets.get(partition) ?? 0),
    );
    return behind.reduce((sum, count) => sum + Math.max(count, 0), 0);
  }

  async close(): Promise<void> {
    await this.#checking?.catch(() => {});
    await discard(this.#admin);
  }
}
