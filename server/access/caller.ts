import type { User } from '#api/entities/user';
import { carRights, denialOf, effectiveRights, isSuper, type Action, type CarRights } from '#domain/rights';
import type { Session } from '../auth/sessions';
import type { StoredCar } from '../fleet/carStore';
import { forbidden, notFound, unauthenticated } from '../http/errors';
import type { Services } from '../services';

const ALL_RIGHTS = Object.freeze(carRights(() => true));
const NO_RIGHTS = Object.freeze(carRights(() => false));

/** The signed-in user behind a call or a socket. It remembers nothing, so a withdrawn right is gone at once. */
export class Caller {
  constructor(
    private readonly services: Pick<Services, 'users' | 'cars' | 'links'>,
    readonly session: Session,
  ) {}

  get user(): User {
    const user = this.services.users.get(this.session.user);
    if (!user) throw unauthenticated('ETokenError', 'The user no longer exists');
    return user;
  }

  rightsOn(car: StoredCar): CarRights {
    const { user } = this;
    if (isSuper(user)) return ALL_RIGHTS;
    const grants = this.services.links.grantsOn(user, car.uuid);
    return grants.length > 0 ? effectiveRights(grants) : NO_RIGHTS;
  }

  /** Without a car, an action that needs a right on one is allowed to super administrators only. */
  may(action: Action, car?: StoredCar): boolean {
    return !denialOf(this.user, action, car ? this.rightsOn(car) : NO_RIGHTS);
  }

  /** The car, if the caller may do this with it; otherwise the refusal is thrown. */
  car(uuid: string, action: Action): StoredCar {
    const car = this.services.cars.get(uuid);
    if (!car) throw notFound('ECarNotFound', 'There is no such car');
    const denial = denialOf(this.user, action, this.rightsOn(car));
    if (!denial) return car;
    const code = denial.kind === 'right' ? 'ECarPermissionDenied' : 'EPermissionDenied';
    throw forbidden(code, `This needs the ${denial.kind} "${denial.name}"`);
  }

  maySeeUser(other: User): boolean {
    const { uuid, ugroup } = this.user;
    if (other.uuid === uuid || this.may('administerFleet')) return true;
    return ugroup !== '' && other.ugroup === ugroup && this.may('administerGroup');
  }
}
