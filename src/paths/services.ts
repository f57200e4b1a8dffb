import { SERVICES, type Service } from '../project/dress-settings.js';
import { bareName } from './read/columns.js';

const OTHER_NAMES: Partial<Record<Service, string>> = {
  water: 'potable potablewater drinkingwater coldwater domesticwater domesticcoldwater dcw watermain watersupply',
  gas: 'naturalgas fuelgas',
  oil: 'crude crudeoil lubeoil',
  'fire-water': 'fire firemain fireprotection',
  air: 'compressedair instrumentair plantair',
  'chilled-water': 'chilled chw chws chwr',
  'hot-water': 'domestichotwater dhw heating',
  nitrogen: 'n2',
  fuel: 'diesel petrol gasoline fueloil',
  sewer: 'sewage sanitary sanitarysewer wastewater foul storm stormwater drain drainage',
  sprinkler: 'sprinklers',
  chemical: 'chemicals',
  'reclaimed-water': 'reclaimed recycled recycledwater reuse',
};

const BY_NAME = new Map(
  SERVICES.flatMap((service) =>
    [bareName(service), ...(OTHER_NAMES[service]?.split(' ') ?? [])].map((name) => [name, service]),
  ),
);

/** The service that a file's word for it stands for, if it is one of ours. */
export const serviceNamed = (text: string): Service | undefined => BY_NAME.get(bareName(text));
